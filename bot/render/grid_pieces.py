"""Intermedium's stacks and cities, and the signs that only its board needs."""

import cmath
from functools import cache, lru_cache

from PIL import Image

from bot.games.sides import Side
from bot.render import marks
from bot.render.lettering import letter
from bot.render.palette import CREAM, GOLD, GREEN, INK, SIDES, WHITE, Colour
from bot.render.sketch import Sketch, lay

_FACE = {Side.SOUTH: (62, 56), Side.NORTH: (56, 52)}
_SINGLE = {Side.SOUTH: (38, 38), Side.NORTH: (34, 34)}
_LAYER = 5
_WALLS = {Side.SOUTH: (184, 206, 235), Side.NORTH: (237, 193, 187)}


@lru_cache(maxsize=128)
def stack(side: Side, height: int) -> Image.Image:
    """A pile if it can move. A single piece can't, so it is small and flat."""
    image = Image.new("RGBA", (72, 72))
    if height == 1:
        lay(image, (36, 36), marks.plate(side, _SINGLE[side]))
        letter(image, (36, 36), "1", 28, WHITE)
        return image
    for drop in (_LAYER, 0, -_LAYER):
        lay(image, (36, 37 + drop), marks.plate(side, _FACE[side]))
        if drop >= 0:
            lay(image, (36, 35 + drop), marks.plate(side, _FACE[side], _WALLS[side]))
    letter(image, (36, 37 - _LAYER), str(height), 46 if height < 10 else 39, WHITE)
    return image


@cache
def city(side: Side) -> Image.Image:
    """A castle whose towers still show when a stack stands on it."""
    wall = [5 - 17j, 5 - 9j, 13 - 9j, 13 - 17j, 22 - 17j]
    tower = [22 - 31j, 30 - 31j, 30 - 23j, 39 - 23j, 39 - 31j, 47 - 31j, 47 - 13j, 44 - 10j]
    right = [*wall, *tower, 44 + 30j]
    sketch = Sketch((104, 72))
    sketch.shape([*right, *(-point.conjugate() for point in reversed(right))], SIDES[side])
    arch = (13j + cmath.rect(11, -cmath.pi * step / 8) for step in range(9))
    sketch.shape([*arch, -11 + 30j, 11 + 30j], CREAM)
    for x in (-35, 35):
        sketch.stroke((x - 5j, x + 6j), 6, CREAM)
    return sketch.image()


@lru_cache(maxsize=16)
def step(across: int, down: int, both_ways: bool, fill: Colour) -> Image.Image:
    """An arrow that fits between two diagonal neighbours."""
    heading = complex(across, down) / abs(complex(across, down))
    head = [4 - 6j, 4 - 15j, 27, 4 + 15j, 4 + 6j]
    tail = [-point for point in head] if both_ways else [-34 + 6j, -34 - 6j]
    sketch = Sketch((80, 80))
    sketch.shape((point * heading for point in (*head, *tail)), fill, _edge(fill))
    return sketch.image()


@lru_cache(maxsize=8)
def halo(side: Side, fill: Colour) -> Image.Image:
    """Lies under a cell's pieces, in their shape."""
    size = (80, 78) if side is Side.SOUTH else (74, 76)
    sketch = Sketch(size)
    sketch.box(size, 39 if side is Side.SOUTH else 8, fill, _edge(fill))
    return sketch.image()


def target(side: Side) -> Image.Image:
    """Lies under a cell that the hand can step to."""
    image = halo(side, GREEN).copy()
    lay(image, (image.width // 2, image.height // 2), marks.plate(side, (20, 20), WHITE, 3))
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
    sketch.shape((-20j, 22 + 18j, -22 + 18j), GOLD)
    sketch.stroke((-7j, 4j), 6, INK)
    sketch.stroke((12j,), 6, INK)
    return sketch.image()


def _edge(fill: Colour) -> Colour:
    return WHITE if fill == GREEN else INK
