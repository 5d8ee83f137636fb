"""Builds a picture by pasting cached sprites, so that little is left to do but encode it."""

import io
import zlib
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVarTuple

from PIL import Image

from bot.render.drawing import palette

Point = tuple[int, int]
Details = TypeVarTuple("Details")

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

    def png(self) -> bytes:
        return encoded(self.image)


def encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    # Wood is mostly runs of one tone, and looking only for runs is the quickest way to compress.
    image.save(file, "PNG", compress_level=1, compress_type=zlib.Z_RLE, transparency=palette.CLEAR)
    return file.getvalue()


@lru_cache(maxsize=8)
def _empty_board(backdrop: Callable[[], Image.Image]) -> Image.Image:
    return backdrop()


@lru_cache(maxsize=1536)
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
