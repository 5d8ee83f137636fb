"""Builds a picture by pasting cached sprites, so that little is left to do but encode it."""

import struct
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeVarTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from bot.render.drawing import palette
from bot.render.drawing.caches import drawing_cache

Point = tuple[int, int]
Pixels = NDArray[np.uint8]
"""Rows of indices into the palette."""
Details = TypeVarTuple("Details")

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED_COLOUR = 8, 3
_COMPRESSION = 2

_FAINTEST, _SOLID = 12, 128


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def of(self, pixels: Pixels) -> Pixels:
        """A view of this part of the pixels."""
        return pixels[self.top : self.bottom, self.left : self.right]


@dataclass(frozen=True, slots=True, eq=False)
class Layer:
    """A sprite at its spot, ready to paste. Shared between threads, which only read it."""

    box: Box
    pixels: Pixels
    """0 wherever the picture shows through."""
    holes: Pixels
    """255 wherever the picture shows through, and 0 elsewhere."""

    def paint(self, part: Pixels, at: Box) -> None:
        """Paste whatever of this lies within `part`, which is the picture's box `at`."""
        left, top, right, bottom = self.box
        if right <= at.left or left >= at.right or bottom <= at.top or top >= at.bottom:
            return
        x, y = max(left, at.left), max(top, at.top)
        source = np.s_[y - top : at.bottom - top, x - left : at.right - left]
        target = part[y - at.top : bottom - at.top, x - at.left : right - at.left]
        target &= self.holes[source]
        target |= self.pixels[source]


class Canvas:
    """A picture as its layers. `backdrop` draws the empty board in the palette, and is cached."""

    def __init__(self, backdrop: Callable[[], Image.Image]) -> None:
        self._backdrop = backdrop
        self.layers: list[Layer] = []

    def put(
        self, centre: Point, sprite: Callable[[*Details], Image.Image], *details: *Details
    ) -> None:
        """Add the RGBA image `sprite(*details)`, drawing it only if it is new to this spot."""
        self.layers.append(_blended_sprite(self._backdrop, centre, sprite, details))

    @property
    def box(self) -> Box:
        height, width = _empty_board(self._backdrop).shape
        return Box(0, 0, width, height)

    def pixels(self, box: Box) -> Pixels:
        part = box.of(_empty_board(self._backdrop)).copy()
        for layer in self.layers:
            layer.paint(part, box)
        return part

    @property
    def image(self) -> Image.Image:
        return palette.indexed(self.pixels(self.box))


def floating(
    centre: Point, sprite: Callable[..., Image.Image], details: tuple[Hashable, ...]
) -> Layer:
    """The sprite cut out with a crisp edge, so that one drawing serves for every spot."""
    cut_out = _cut_out_sprite(sprite, details)
    (left, top, right, bottom), (x, y) = cut_out.box, centre
    return Layer(Box(left + x, top + y, right + x, bottom + y), cut_out.pixels, cut_out.holes)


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
def _empty_board(backdrop: Callable[[], Image.Image]) -> Pixels:
    return np.asarray(backdrop())


@drawing_cache(1536)
def _blended_sprite(
    backdrop: Callable[[], Image.Image],
    centre: Point,
    sprite: Callable[..., Image.Image],
    details: tuple[Hashable, ...],
) -> Layer:
    """Palette images can't blend, so soft edges and shadows are blended here with the empty board.

    Where sprites overlap, the upper one therefore needs a crisp edge.
    """
    drawn, box = _trimmed(sprite(*details), centre)
    under = palette.indexed(_empty_board(backdrop)).crop(box)
    return _layer(box, Image.alpha_composite(under.convert("RGBA"), drawn), drawn, _FAINTEST)


@drawing_cache(256)
def _cut_out_sprite(sprite: Callable[..., Image.Image], details: tuple[Hashable, ...]) -> Layer:
    drawn, box = _trimmed(sprite(*details), (0, 0))
    return _layer(box, drawn, drawn, _SOLID)


def _trimmed(drawn: Image.Image, centre: Point) -> tuple[Image.Image, Box]:
    left, top = centre[0] - drawn.width // 2, centre[1] - drawn.height // 2
    if inked := drawn.getbbox():
        drawn, left, top = drawn.crop(inked), left + inked[0], top + inked[1]
    return drawn, Box(left, top, left + drawn.width, top + drawn.height)


def _layer(box: Box, colours: Image.Image, shape: Image.Image, least_opacity: int) -> Layer:
    holes = (np.asarray(shape.getchannel("A")) < least_opacity) * np.uint8(255)
    return Layer(box, np.asarray(palette.nearest(colours)) & ~holes, holes)
