"""The signs laid over a board. Each differs from the others in shape as well as in colour."""

import cmath
from functools import lru_cache

from PIL import Image

from bot.games.sides import Side
from bot.render.drawing.canvas import Point
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.palette import CREAM, GOLD, GREEN, INK, SIDES, WHITE, Colour
from bot.render.drawing.sketch import Sketch

_TAG_HEIGHT = 36
_TAG_LETTERS = 30


@lru_cache(maxsize=32)
def plate(side: Side, size: Point, edge: Colour = INK, width: int = 2) -> Image.Image:
    """A side's plate: South's is blue and round and North's red and square, like their emoji."""
    sketch = Sketch(size)
    sketch.box(size, min(size) / 2 if side is Side.SOUTH else 3, SIDES[side], edge, width)
    return sketch.image()


def score(side: Side, count: int) -> Image.Image:
    width = 96 if side is Side.SOUTH else 84
    # Without colour the plate is as dark as the store, so a pale edge has to show its shape.
    image = plate(side, (width, width), CREAM, 4).copy()
    letter(image, (width // 2, width // 2), str(count), 54 if count < 100 else 40, WHITE)
    return image


def pointer(direction: int) -> Image.Image:
    """A white triangle that points right (1) or left (-1)."""
    sketch = Sketch((36, 36))
    sketch.shape((direction * p for p in (-11 - 13j, 13, -11 + 13j)), WHITE, WHITE)
    return sketch.image()


@lru_cache(maxsize=8)
def dashed_ring(radius: int) -> Image.Image:
    sketch = Sketch((2 * radius + 12, 2 * radius + 12))
    for start in range(5, 360, 30):
        sketch.arc(radius, start - 2, start + 22, 9, INK)
        sketch.arc(radius, start, start + 20, 5, CREAM)
    return sketch.image()


@lru_cache(maxsize=2)
def arrow(direction: int) -> Image.Image:
    """An arrow that points right (1) or left (-1)."""
    upper = [-26 - 8j, 2 - 8j, 2 - 22j]
    outline = [*upper, 29, *(point.conjugate() for point in reversed(upper))]
    sketch = Sketch((68, 56))
    sketch.shape((direction * point for point in outline), CREAM)
    return sketch.image()


@lru_cache(maxsize=8)
def spiked_ring(radius: int) -> Image.Image:
    sketch = Sketch((2 * radius + 20, 2 * radius + 20))
    sketch.shape(_star(20, radius - 2, radius + 6), GOLD)
    sketch.cut_out(radius - 6)
    return sketch.image()


@lru_cache(maxsize=8)
def cross(reach: int) -> Image.Image:
    half = reach / 4
    arm = (complex(half, -half), complex(reach, -half), complex(reach, half))
    sketch = Sketch((2 * reach + 8, 2 * reach + 8))
    turns = (cmath.rect(1, cmath.pi * (quarter + 0.5) / 2) for quarter in range(4))
    sketch.shape((point * turn for turn in turns for point in arm), GOLD)
    return sketch.image()


@lru_cache(maxsize=4)
def choice_ring(radius: int, is_best: bool) -> Image.Image:
    sketch = Sketch((2 * radius + 16, 2 * radius + 16))
    sketch.arc(radius, 0, 360, 11, WHITE)
    sketch.arc(radius, 0, 360, 7, GREEN if is_best else INK)
    return sketch.image()


@lru_cache(maxsize=2)
def choice_badge(is_best: bool) -> Image.Image:
    """A tick on green for the best move, or a cross on black for a worse one."""
    sketch = Sketch((48, 48))
    sketch.box((48, 48), 24, GREEN if is_best else INK, WHITE, 3)
    strokes = [(-11, -3 + 9j, 11 - 9j)] if is_best else [(-9 - 9j, 9 + 9j), (-9 + 9j, 9 - 9j)]
    for stroke in strokes:
        sketch.stroke(stroke, 6, WHITE)
    return sketch.image()


def gain(count: int) -> Image.Image:
    return tag(f"+{count}", CREAM)


def loss(count: int) -> Image.Image:
    """A tag for seeds lost. It is dark, because a small minus is easily taken for a plus."""
    return tag(f"-{count}", INK, CREAM)


@lru_cache(maxsize=64)
def tag(text: str, fill: Colour, ink: Colour = INK) -> Image.Image:
    size = (lettering(text, _TAG_LETTERS, INK).width + 18, _TAG_HEIGHT)
    sketch = Sketch(size)
    sketch.box(size, _TAG_HEIGHT / 2, fill, ink)
    image = sketch.image()
    letter(image, (size[0] // 2, size[1] // 2), text, _TAG_LETTERS, ink)
    return image


def booty(count: int) -> Image.Image:
    """The seeds that a capture won, on a burst as spiked as the rings of the captured pits."""
    sketch = Sketch((108, 80))
    sketch.shape((complex(p.real * 1.38, p.imag) for p in _star(14, 28, 36)), GOLD)
    image = sketch.image()
    letter(image, (53, 40), f"+{count}", 38 if count < 10 else 34, INK)
    return image


def again() -> Image.Image:
    """An arrow that comes full circle, for an extra turn."""
    sketch = Sketch((92, 92))
    sketch.box((92, 92), 46, GOLD, width=3)
    sketch.arc(24, -20, 270, 10, INK)
    sketch.shape((-2 - 37j, 17 - 24j, -2 - 11j), INK)
    return sketch.image()


def tuzdyk(holder: Side, size: Point) -> Image.Image:
    """A lid for a pit that has been won, in its holder's colour and shape, with a star."""
    sketch = Sketch(size)
    sketch.box(size, size[0] / 2 if holder is Side.SOUTH else 3, SIDES[holder], CREAM, 4)
    sketch.shape((point * -1j for point in _star(5, 12, 27)), GOLD)
    return sketch.image()


def crown() -> Image.Image:
    sketch = Sketch((96, 96))
    sketch.box((96, 96), 48, INK)
    sketch.arc(43, 0, 360, 4, GOLD)
    sketch.shape((-22 + 14j, -30 - 18j, -13 - 4j, -29j, 13 - 4j, 30 - 18j, 22 + 14j), GOLD)
    sketch.shape((-22 + 17j, 22 + 17j, 21 + 24j, -21 + 24j), GOLD)
    return sketch.image()


def _star(points: int, inner: float, outer: float) -> list[complex]:
    return [
        cmath.rect(inner if step % 2 else outer, cmath.pi * step / points)
        for step in range(2 * points)
    ]
