"""Kihin's board as a picture: the two-row board, with cups standing in its hollows."""

import math
from functools import cache

import numpy as np
from PIL import Image

from bot.games import kihin
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.caches import drawing_cache
from bot.render.drawing.canvas import Canvas, Point
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.palette import CREAM, GOLD, INK, WHITE
from bot.render.drawing.seeds import heap
from bot.render.drawing.sketch import Sketch, lay
from bot.render.kihin.scene import KihinScene
from bot.render.rows import picture

_CUP_SIZE = 112
_FINE = 3
_MOUTH = (49, 34)
_MOUTH_HEIGHT = -19
_FOOT_HEIGHT = 44
_STONES = (88, 70)
_HOLLOW = (108, 108)
_RING = 52
_KEY = (68, 52)
_MUTED = {Side.SOUTH: (161, 190, 229), Side.NORTH: (231, 172, 164)}


class Half(picture.Half):
    """One side's half, with its counts outside the cups to leave a lane for the moved one."""

    def pit(self, nth: int) -> Point:
        return self._beside(nth, 60)

    def count(self, nth: int) -> Point:
        return self._beside(nth, 146)

    def tag(self, nth: int) -> Point:
        """A spot on the cup's wall, whichever way up the half is, where it hides no stones."""
        x, y = self.pit(nth)
        return x - 28, y + 36

    def cut(self, nth: int) -> Point:
        x, y = self.tag(nth)
        return x + 56, y


BOTTOM, TOP = Half(1, spread=34), Half(-1, spread=34)


def _carve() -> Image.Image:
    return picture.hollowed(BOTTOM, TOP, _HOLLOW).image()


def compose(scene: KihinScene) -> Canvas:
    canvas, rows = Canvas(_carve), scene.rows
    halves = {rows.bottom: BOTTOM, rows.bottom.opponent: TOP}

    def at(hollow: int) -> Point:
        return halves[SIX.owner(hollow)].pit(SIX.pits[SIX.owner(hollow)].index(hollow))

    if scene.compared:
        one, other = map(at, scene.compared)
        canvas.put(_midway(one, other), _tray, abs(one[1] - other[1]))
    for side, half in halves.items():
        canvas.put(half.banner, picture.banner, side, half, rows.turn is side, _MUTED[side])
        for nth, hollow in enumerate(SIX.pits[side]):
            _draw_hollow(canvas, scene, hollow, half, nth)
        picture.draw_store(canvas, rows, side, half)

    if scene.gap is None:
        for nth in range(5):
            spot = _midway(BOTTOM.pit(nth), TOP.pit(4 - nth))
            canvas.put((spot[0], spot[1] + 6), waiting, kihin.START.cells[0])
    elif rows.lifted:
        start, end = at(scene.gap), at(rows.lifted[0])
        canvas.put(_midway(start, end), _move_arrow, end[0] - start[0], end[1] - start[1])
    return canvas


def _draw_hollow(canvas: Canvas, scene: KihinScene, hollow: int, half: Half, nth: int) -> None:
    centre, rows = half.pit(nth), scene.rows
    if scene.is_on_offer(hollow):
        canvas.put(half.letter(nth), _key, SIX.owner(hollow).opponent, SIX.names[hollow])
    if scene.is_undecided(hollow):
        canvas.put(centre, lettering, "?", 64, CREAM)
    elif hollow in {scene.gap, scene.in_the_air}:
        canvas.put(centre, signs.dashed_ring, _RING)
    else:
        canvas.put(half.count(nth), picture.numeral, rows.cells[hollow])
        canvas.put(centre, cup, hollow, rows.cells[hollow])
        if rows.gained[hollow]:
            canvas.put(half.tag(nth), signs.gain, rows.gained[hollow])
        if cut := scene.cut(hollow):
            canvas.put(half.cut(nth), signs.tag, cut, GOLD)
    picture.draw_choice(canvas, rows, hollow, centre, _RING - 1)


def _midway(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def _key(mover: Side, name: str) -> Image.Image:
    """A letter to pick. It has the mover's colour and shape, though it is in the other row."""
    image = signs.plate(mover, _KEY, CREAM, 3).copy()
    letter(image, (_KEY[0] // 2, _KEY[1] // 2 - 1), name, picture.LETTER_SIZE + 2, WHITE)
    return image


def _tray(apart: int) -> Image.Image:
    """A tray in the gold of the harvest, to lie under the two cups that were compared."""
    size = (120, apart + 120)
    sketch = Sketch(size)
    sketch.box(size, 34, GOLD, width=3)
    return sketch.image()


@drawing_cache(24)
def _move_arrow(across: int, down: int) -> Image.Image:
    """An arrow from the middle of the gap, along the lane, to the edge of the moved cup."""
    ahead = math.copysign(1, down) * 1j
    start, corner = -complex(across, down) / 2, across / 2
    lane = -8 * ahead
    neck = corner + 18 * ahead
    line = (start, lane - corner, lane + corner, neck)
    sketch = Sketch((abs(across) + 64, abs(down) + 40))
    for width, colour in ((17, INK), (11, CREAM)):
        sketch.stroke(line, width, colour)
        sketch.stroke((start,), width + 16, colour)
    sketch.shape((neck - 21, neck + 21, neck + 30 * ahead), CREAM)
    sketch.stroke((neck - 6 * ahead, neck + 4 * ahead), 11, CREAM)
    return sketch.image()


def cup(pattern: int, count: int) -> Image.Image:
    image = _empty_cup().copy()
    # Stones lie flat in the cup, so they are foreshortened as its mouth is.
    stones = heap((94, 94), pattern, count).resize(_STONES, Image.Resampling.LANCZOS)
    lay(image, (_CUP_SIZE // 2, _CUP_SIZE // 2 + _MOUTH_HEIGHT + 1), stones)
    return image


def waiting(count: int) -> Image.Image:
    """A small cup that has no hollow yet."""
    image = _empty_cup().resize((72, 72), Image.Resampling.LANCZOS)
    letter(image, (36, 24), str(count), 36, INK)
    return image


@cache
def _empty_cup() -> Image.Image:
    steps = (np.arange(_CUP_SIZE * _FINE, dtype=np.float32) + 0.5) / _FINE - _CUP_SIZE / 2
    x, y = steps[None, :], steps[:, None] - _MOUTH_HEIGHT
    wide, deep = _MOUTH
    tall = _FOOT_HEIGHT - _MOUTH_HEIGHT

    mouth = np.hypot(x / wide, y / deep)
    wall = np.where(y > 0, (abs(x / (wide - 1)) ** 2.3 + abs(y / (tall - 4)) ** 2.3) ** 0.43, 9)
    foot = np.hypot(x / 25, (y - tall + 8) / 12)
    inside = 0.62 + 0.16 * x / wide + 0.16 * y / deep

    # From the back to the front, each part over a slightly larger dark one that outlines it.
    light = np.zeros_like(mouth)
    for part, tone in (
        (foot < 0.88, 0.72 - 0.2 * x / 25),
        (wall < 1, 0.0),
        (wall < 0.96, 0.96 - 0.42 * ((x + 16) / 64) ** 2 - 0.16 * (y / tall) ** 3),
        (mouth < 1, np.where(wall < 0.96, 0.5, 0)),
        (mouth < 0.955, 1.0),
        (mouth < 0.85, inside),
    ):
        light = np.where(part, tone, light)
    ink = np.array(INK)
    glaze = ink + (np.array(CREAM) - ink) * light.clip(0, 1)[..., None]
    solid = (mouth < 1) | (wall < 1) | (foot < 1)
    return Image.fromarray(np.dstack([glaze, 255 * solid]).astype(np.uint8)).reduce(_FINE)
