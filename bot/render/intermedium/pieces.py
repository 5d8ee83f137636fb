"""Intermedium's stacks and cities, and the signs that only its board needs."""

import cmath
from functools import cache, lru_cache

from PIL import Image

from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.lettering import letter
from bot.render.drawing.palette import (
    CREAM,
    GOLD,
    GREEN,
    INK,
    PALE_SIDES,
    SIDES,
    WHITE,
    WOOD,
    Colour,
)
from bot.render.drawing.sketch import Sketch, lay

RING = 36

_MINT = (214, 230, 222)
_FACE = {Side.SOUTH: (62, 56), Side.NORTH: (56, 52)}
_SINGLE = {Side.SOUTH: (42, 42), Side.NORTH: (38, 38)}
_LAYER = 5


@lru_cache(maxsize=128)
def stack(side: Side, height: int) -> Image.Image:
    """A pile if it can move. A single piece can't, so it is small and flat."""
    image = Image.new("RGBA", (72, 72))
    if height == 1:
        lay(image, (36, 36), signs.plate(side, _SINGLE[side]))
        letter(image, (36, 36), "1", 32, WHITE)
        return image
    for drop in (_LAYER, 0, -_LAYER):
        lay(image, (36, 37 + drop), signs.plate(side, _FACE[side]))
        if drop >= 0:
            lay(image, (36, 35 + drop), signs.plate(side, _FACE[side], PALE_SIDES[side]))
    letter(image, (36, 37 - _LAYER), str(height), 46 if height < 10 else 39, WHITE)
    return image


@cache
def city(side: Side, occupied: bool) -> Image.Image:
    """A castle whose towers still show when a stack stands on it, and which pales behind one."""
    wall = [5 - 17j, 5 - 9j, 13 - 9j, 13 - 17j, 22 - 17j]
    tower = [22 - 31j, 30 - 31j, 30 - 23j, 39 - 23j, 39 - 31j, 47 - 31j, 47 - 13j, 44 - 10j]
    right = [*wall, *tower, 44 + 30j]
    stone, openings = (PALE_SIDES[side], SIDES[side]) if occupied else (SIDES[side], CREAM)
    sketch = Sketch((104, 72))
    sketch.shape([*right, *(-point.conjugate() for point in reversed(right))], stone)
    arch = (13j + cmath.rect(11, -cmath.pi * step / 8) for step in range(9))
    sketch.shape([*arch, -11 + 30j, 11 + 30j], stone if occupied else openings)
    for x in (-35, 35):
        sketch.stroke((x - 5j, x + 6j), 6, openings)
    return sketch.image()


@lru_cache(maxsize=16)
def step(across: int, down: int, both_ways: bool, fill: Colour) -> Image.Image:
    """An arrow that fits between two diagonal neighbours."""
    heading = complex(across, down) / abs(complex(across, down))
    head = [4 - 6j, 4 - 15j, 27, 4 + 15j, 4 + 6j]
    tail = [-34 + 6j, -34 - 6j]
    if both_ways:
        head = [10 - 5j, 10 - 14j, 29, 10 + 14j, 10 + 5j]
        tail = [-point for point in head]
    edge = INK if fill == CREAM else WHITE
    sketch = Sketch((80, 80))
    sketch.shape((point * heading for point in (*head, *tail)), fill, edge)
    return sketch.image()


@lru_cache(maxsize=8)
def halo(side: Side, fill: Colour = WHITE, edge: Colour = INK, width: int = 2) -> Image.Image:
    """A patch in the shape of a cell's pieces, to lie under them."""
    size = (80, 78) if side is Side.SOUTH else (74, 76)
    sketch = Sketch(size)
    sketch.box(size, 39 if side is Side.SOUTH else 8, fill, edge, width)
    return sketch.image()


def target(side: Side) -> Image.Image:
    """The halo of a cell that the hand can step to."""
    return halo(side, _MINT, GREEN, 7)


def scar() -> Image.Image:
    """The patch under a captured cell. It is dark, because gold is as pale as the board."""
    sketch = Sketch((96, 96))
    sketch.box((68, 68), 34, WOOD[1])
    image = sketch.image()
    lay(image, (48, 48), signs.spiked_ring(RING))
    return image


@lru_cache(maxsize=64)
def hand(held: int) -> Image.Image:
    fingers = [
        (-14 + 2j, -16 - 21j),
        (-5, -5 - 27j),
        (5, 5 - 26j),
        (14 + 2j, 16 - 19j),
        (-14 + 18j, -27 + 1j),
    ]
    sketch = Sketch((72, 72))
    for extra, colour in ((4, INK), (0, WHITE)):
        for finger in fingers:
            sketch.stroke(finger, 8 + extra, colour)
        sketch.stroke((-5 + 4j, 5 + 4j, 5 + 14j, -5 + 14j), 34 + extra, colour)
    image = sketch.image()
    letter(image, (36, 45), str(held), 40 if held < 10 else 33, INK)
    return image


@cache
def warning() -> Image.Image:
    sketch = Sketch((52, 48))
    sketch.shape((-19j, 19 + 17j, -19 + 17j), GOLD)
    sketch.stroke((-7j, 4j), 6, INK)
    sketch.stroke((12j,), 6, INK)
    return sketch.image()
