"""The one set of colours, at most 256, that every picture is drawn in."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.games.sides import Side

Colour = tuple[int, int, int]

INK: Colour = (44, 24, 12)
WHITE: Colour = (255, 255, 255)
CREAM: Colour = (255, 248, 228)
GOLD: Colour = (255, 204, 40)
GREEN: Colour = (8, 104, 60)
SIDES: dict[Side, Colour] = {Side.SOUTH: (20, 92, 190), Side.NORTH: (196, 48, 28)}
PALE_SIDES: dict[Side, Colour] = {Side.SOUTH: (184, 206, 235), Side.NORTH: (237, 193, 187)}

WOOD: tuple[Colour, ...] = (
    (28, 14, 8),
    (84, 46, 22),
    (142, 88, 44),
    (192, 136, 76),
    (226, 180, 118),
    (250, 224, 176),
)
"""From the deepest shadow to the brightest edge."""

SEEDS: tuple[Colour, ...] = (
    (246, 234, 204),
    (156, 184, 92),
    (236, 176, 72),
    (206, 112, 88),
)

CLEAR = 0
"""The index of the transparent colour."""

_FIRST_WOOD = 1
_WOOD_TONES = 38


def _ramp(steps: int, *stops: Colour) -> list[Colour]:
    at = np.linspace(0, len(stops) - 1, steps)
    red, green, blue = (np.interp(at, range(len(stops)), part) for part in zip(*stops, strict=True))
    return [(round(r), round(g), round(b)) for r, g, b in zip(red, green, blue, strict=True)]


def _between(steps: int, *stops: Colour) -> list[Colour]:
    """The blends that an anti-aliased edge needs where each colour meets the next."""
    return [blend for pair in pairwise(stops) for blend in _ramp(steps + 1, *pair)[1:]]


def _colours() -> list[Colour]:
    colours = [WOOD[1], *_ramp(_WOOD_TONES, *WOOD), INK]
    for seed in SEEDS:
        colours += _between(20, INK, seed) + _between(4, seed, WHITE) + _between(4, WOOD[2], seed)
    for side in SIDES.values():
        colours += _between(6, INK, side, WOOD[4]) + _between(10, side, WHITE)
    colours += _between(4, WOOD[4], GREEN) + _between(6, GREEN, WHITE)
    return (
        colours + _between(12, INK, CREAM) + _between(10, INK, GOLD) + _between(4, WOOD[4], WHITE)
    )


_COLOURS = _colours()
BYTES = bytes(part for colour in _COLOURS for part in colour)


def wood_tones(light: NDArray[np.float32]) -> NDArray[np.uint8]:
    """The index of the wood for each brightness from 0 to 1."""
    return np.asarray(np.rint(light.clip(0, 1) * (_WOOD_TONES - 1)) + _FIRST_WOOD, np.uint8)


def indexed(indices: NDArray[np.uint8]) -> Image.Image:
    image = Image.fromarray(indices)
    image.putpalette(BYTES)
    return image


def nearest(image: Image.Image) -> Image.Image:
    """The index of the closest opaque colour to each pixel."""
    coarse = np.asarray(image) >> 2
    return indexed(_nearest_by_colour()[coarse[..., 2], coarse[..., 1], coarse[..., 0]])


def cut_to(image: Image.Image, outline: Image.Image) -> Image.Image:
    """`image`, made clear wherever `outline` is."""
    return indexed(np.where(np.asarray(outline) == CLEAR, np.uint8(CLEAR), np.asarray(image)))


@cache
def _nearest_by_colour() -> NDArray[np.uint8]:
    """Pillow works this table out again for every image, so ask it once, about every colour."""
    every = np.indices((64, 64, 64), np.uint8)[::-1].transpose(1, 2, 3, 0) * np.uint8(4)
    opaque = Image.new("P", (1, 1))
    opaque.putpalette(BYTES[3:])
    found = Image.fromarray(every.reshape(512, 512, 3)).quantize(
        palette=opaque, dither=Image.Dither.NONE
    )
    return np.asarray(np.asarray(found) + 1, np.uint8).reshape(64, 64, 64)
