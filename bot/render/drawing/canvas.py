"""Builds a picture by pasting cached sprites, so that little is left to do but encode it."""

import struct
from collections.abc import Callable, Hashable
from typing import TypeVarTuple

from isal import isal_zlib
from PIL import Image

from bot.render.drawing import palette
from bot.render.drawing.caches import drawing_cache

Point = tuple[int, int]
Details = TypeVarTuple("Details")

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED_COLOUR = 8, 3
_COMPRESSION = 2

_FAINTEST = 12
_VISIBLE = [0] * _FAINTEST + [255] * (256 - _FAINTEST)


class Canvas:
    """A picture being drawn. `backdrop` draws the empty board in the palette, and is cached."""

    def __init__(self, backdrop: Callable[[], Image.Image]) -> None:
        self._backdrop = backdrop
        self.image = _empty_board(backdrop).copy()

    def put(
        self, centre: Point, sprite: Callable[[*Details], Image.Image], *details: *Details
    ) -> None:
        """Paste the RGBA image `sprite(*details)`, drawing it only if it is new to this spot."""
        self.image.paste(*_blended_sprite(self._backdrop, centre, sprite, details))


def encoded(image: Image.Image) -> bytes:
    """A palette image as a PNG. Pillow's encoder takes three times as long, for more bytes."""
    width, height = image.size
    # Each row starts with its filter, and the zeros of the added column say that there is none.
    rows = image.crop((-1, 0, width, height)).tobytes()
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS, _INDEXED_COLOUR)),
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"tRNS", b"\xff" * palette.CLEAR + b"\0"),
        _chunk(b"IDAT", isal_zlib.compress(rows, _COMPRESSION)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((len(data).to_bytes(4), kind, data, checksum.to_bytes(4)))


@drawing_cache(8)
def _empty_board(backdrop: Callable[[], Image.Image]) -> Image.Image:
    return backdrop()


@drawing_cache(1536)
def _blended_sprite(
    backdrop: Callable[[], Image.Image],
    centre: Point,
    sprite: Callable[..., Image.Image],
    details: tuple[Hashable, ...],
) -> tuple[Image.Image, Point, Image.Image]:
    """The pixels, corner and mask to paste. Shared between threads, which only read them.

    Palette images can't blend, so soft edges and shadows are blended here with the empty board.
    Where sprites overlap, the upper one therefore needs a crisp edge.
    """
    drawn = sprite(*details)
    left, top = centre[0] - drawn.width // 2, centre[1] - drawn.height // 2
    if inked := drawn.getbbox():
        drawn, left, top = drawn.crop(inked), left + inked[0], top + inked[1]
    under = _empty_board(backdrop).crop((left, top, left + drawn.width, top + drawn.height))
    pixels = palette.nearest(Image.alpha_composite(under.convert("RGBA"), drawn))
    return pixels, (left, top), drawn.getchannel("A").point(_VISIBLE, "1")
