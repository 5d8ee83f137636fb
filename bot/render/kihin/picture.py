"""Kihin's board as a picture."""

import math
from functools import lru_cache

from PIL import Image

from bot.games import kihin
from bot.games.rows import NAMES, PITS, owner
from bot.games.sides import Side
from bot.render.drawing import marks
from bot.render.drawing.canvas import Canvas, Point
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.palette import CREAM, GOLD, INK, WHITE
from bot.render.drawing.sketch import Sketch
from bot.render.kihin import cups
from bot.render.kihin.scene import KihinScene
from bot.render.rows import background
from bot.render.rows.picture import LETTER_SIZE, banner, draw_store, numeral

_HOLLOW = (108, 108)
_RING = 52
_KEY = (68, 52)
_MUTED = {Side.SOUTH: (161, 190, 229), Side.NORTH: (231, 172, 164)}


class Half(background.Half):
    """The counts stand outside the cups, which leaves a lane in the middle for the moved one."""

    def pit(self, nth: int) -> Point:
        return self._beside(nth, 60)

    def count(self, nth: int) -> Point:
        return self._beside(nth, 146)

    def tag(self, nth: int) -> Point:
        """On the cup's wall, whichever way up the half is, so that it hides no stones."""
        x, y = self.pit(nth)
        return x - 28, y + 36

    def cut(self, nth: int) -> Point:
        x, y = self.tag(nth)
        return x + 56, y


BOTTOM, TOP = Half(1, spread=34), Half(-1, spread=34)


def _carve() -> Image.Image:
    return background.hollowed(BOTTOM, TOP, _HOLLOW).image()


def draw(scene: KihinScene) -> Canvas:
    canvas, rows = Canvas(_carve), scene.rows
    halves = {rows.bottom: BOTTOM, rows.bottom.opponent: TOP}

    def at(hollow: int) -> Point:
        return halves[owner(hollow)].pit(PITS[owner(hollow)].index(hollow))

    if scene.compared:
        one, other = map(at, scene.compared)
        canvas.put(_midway(one, other), _tray, abs(one[1] - other[1]))
    for side, half in halves.items():
        canvas.put(half.banner, banner, side, half, rows.turn is side, _MUTED[side])
        for nth, hollow in enumerate(PITS[side]):
            _draw_hollow(canvas, scene, hollow, half, nth)
        draw_store(canvas, rows, side, half)

    if scene.gap is None:
        for nth in range(5):
            spot = _midway(BOTTOM.pit(nth), TOP.pit(4 - nth))
            canvas.put((spot[0], spot[1] + 6), cups.waiting, kihin.START.cells[0])
    elif rows.lifted:
        start, end = at(scene.gap), at(rows.lifted[0])
        canvas.put(_midway(start, end), _journey, end[0] - start[0], end[1] - start[1])
    return canvas


def _draw_hollow(canvas: Canvas, scene: KihinScene, hollow: int, half: Half, nth: int) -> None:
    centre, rows = half.pit(nth), scene.rows
    if scene.is_on_offer(hollow):
        canvas.put(half.letter(nth), _key, owner(hollow).opponent, NAMES[hollow])
    if scene.is_undecided(hollow):
        canvas.put(centre, lettering, "?", 64, CREAM)
    elif hollow == scene.gap:
        canvas.put(centre, marks.dashed_ring, _RING)
    else:
        canvas.put(half.count(nth), numeral, rows.cells[hollow])
        canvas.put(centre, cups.cup, hollow, rows.cells[hollow])
        if rows.gained[hollow]:
            canvas.put(half.tag(nth), marks.gain, rows.gained[hollow])
        if cut := scene.cut(hollow):
            canvas.put(half.cut(nth), marks.tag, cut, GOLD)


def _midway(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def _key(mover: Side, name: str) -> Image.Image:
    """A letter to pick. It wears the mover's colour and shape, though it is in the other row."""
    image = marks.plate(mover, _KEY, CREAM, 3).copy()
    letter(image, (_KEY[0] // 2, _KEY[1] // 2 - 1), name, LETTER_SIZE + 2, WHITE)
    return image


def _tray(apart: int) -> Image.Image:
    """Lies under the two cups that were compared, in the gold of the harvest."""
    size = (120, apart + 120)
    sketch = Sketch(size)
    sketch.box(size, 34, GOLD, width=3)
    return sketch.image()


@lru_cache(maxsize=24)
def _journey(across: int, down: int) -> Image.Image:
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
