"""The two-row board as a picture: its layout, the empty board, and a scene drawn on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from PIL import Image

from bot.games.rows import LAYOUTS
from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.canvas import Canvas, Point
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.palette import INK, WHITE, WOOD, Colour
from bot.render.drawing.seeds import heap
from bot.render.drawing.sketch import lay
from bot.render.drawing.wood import Plank
from bot.render.rows.scene import RowScene

SIZE = (960, 492)
STORE_SIZE = (108, 336)
STORE_HEAP = (104, 244)
BANNER = (904, 48)
LETTER_SIZE = 38

_MIDDLE = (480, 240)
_ROW_LENGTH = 690
_PIT = 104
_DEEPER = 56
"""Pits that must be narrower than usual are longer by this much."""
_COUNT_SIZE = 54
_FADED = (116, 68, 34)


@dataclass(frozen=True, slots=True, eq=False)
class Half:
    """One side's half. The top half is the bottom one turned about the middle of the board."""

    direction: int
    """The way that seeds are sown: 1 is rightwards, at the bottom, and -1 leftwards."""
    spread: int = 0
    """How far each half is pulled back from the middle, on a board that is deeper than usual."""
    pits: int = 6

    @property
    def pit_size(self) -> Point:
        return min(_PIT, _ROW_LENGTH // self.pits - 6), _PIT + self.spread

    @property
    def ring(self) -> int:
        """The radius of a ring that marks a pit."""
        return self.pit_size[0] // 2 - 1

    def pit(self, nth: int) -> Point:
        """The middle of a pit. They are counted in sowing order, from 0."""
        return self._beside(nth, 113 - self.spread // 2)

    def count(self, nth: int) -> Point:
        return self._beside(nth, 29 - self.spread)

    def tag(self, nth: int) -> Point:
        return self._beside(nth, 157, aside=0 if self.spread else 30)

    def letter(self, nth: int) -> Point:
        return self._beside(nth, 201)

    @property
    def banner(self) -> Point:
        return self._at(0, 201)

    @property
    def pointer(self) -> Point:
        return self._at(-408, 201)

    @property
    def store_letter(self) -> Point:
        return self._at(408, 201)

    @property
    def store(self) -> Point:
        return self._at(408, -self.spread)

    @property
    def score(self) -> Point:
        return self._at(408, 114)

    @property
    def store_heap(self) -> Point:
        return self._at(408, -44 - 2 * self.spread)

    @property
    def store_tag(self) -> Point:
        return self._at(408, 54)

    @property
    def prize(self) -> Point:
        return self._at(408, -132 - 2 * self.spread)

    def _beside(self, nth: int, out: int, aside: int = 0) -> Point:
        return self._at(_ROW_LENGTH * (2 * nth + 1 - self.pits) // (2 * self.pits) + aside, out)

    def _at(self, along: int, out: int) -> Point:
        out += self.spread
        return _MIDDLE[0] + self.direction * along, _MIDDLE[1] + self.spread + self.direction * out


@cache
def halves(pits: int) -> tuple[Half, Half]:
    """The bottom and the top of a board with that many pits in a row."""
    spread = _DEEPER if Half(1, pits=pits).pit_size[0] < _PIT else 0
    return Half(1, spread, pits), Half(-1, spread, pits)


def _carve(pits: int) -> Image.Image:
    bottom, top = halves(pits)
    plank = hollowed(bottom, top, bottom.pit_size)
    plank.groove(_MIDDLE[0] - 330, _MIDDLE[0] + 330, _MIDDLE[1] + bottom.spread)
    return plank.image()


_BACKDROPS: dict[int, Callable[[], Image.Image]] = {n: partial(_carve, n) for n in LAYOUTS}


def hollowed(bottom: Half, top: Half, pit: Point) -> Plank:
    deeper = bottom.spread + top.spread
    plank = Plank((SIZE[0], SIZE[1] + deeper), corner=44)
    for half in (bottom, top):
        plank.hollow(half.store, (STORE_SIZE[0], STORE_SIZE[1] + deeper), radius=40)
        for nth in range(half.pits):
            plank.hollow(half.pit(nth), pit, radius=pit[0] / 2)
    return plank


def compose(scene: RowScene) -> Canvas:
    layout = scene.layout
    canvas = Canvas(_BACKDROPS[layout.width])
    for side, half in zip((scene.bottom, scene.bottom.opponent), halves(layout.width), strict=True):
        canvas.put(half.banner, banner, side, half, scene.turn is side, WHITE, not scene.is_race)
        for nth, pit in enumerate(layout.pits[side]):
            _draw_pit(canvas, scene, pit, half, nth)
        draw_store(canvas, scene, side, half)
    return canvas


def _draw_pit(canvas: Canvas, scene: RowScene, pit: int, half: Half, nth: int) -> None:
    centre, count = half.pit(nth), scene.cells[pit]
    if pit in scene.tuzdyks:
        canvas.put(centre, signs.tuzdyk, scene.layout.owner(pit).opponent, half.pit_size)
        return
    canvas.put(half.count(nth), numeral, count, min(_COUNT_SIZE, half.ring + 14))
    canvas.put(centre, heap, half.pit_size, pit, count)
    if pit in scene.lifted:
        canvas.put(centre, signs.dashed_ring, half.ring)
    elif scene.captured[pit]:
        canvas.put(centre, signs.spiked_ring, half.ring)

    if scene.captured[pit] and not count:
        canvas.put(centre, signs.cross, 28)
    elif scene.gained[pit]:
        canvas.put(half.tag(nth), signs.gain, scene.gained[pit])
    elif pit in scene.lifted and not count:
        canvas.put(centre, signs.arrow, half.direction)
    if scene.lost[pit]:
        canvas.put(half.tag(nth), signs.loss, scene.lost[pit])
    draw_choice(canvas, scene, pit, centre, half.ring)


def draw_choice(canvas: Canvas, scene: RowScene, pit: int, centre: Point, ring: int) -> None:
    if pit in scene.choices:
        is_best = pit == scene.choices[0]
        canvas.put(centre, signs.choice_ring, ring + 2, is_best)
        canvas.put((centre[0] - ring + 19, centre[1] - 34), signs.choice_badge, is_best)


def draw_store(canvas: Canvas, scene: RowScene, side: Side, half: Half) -> None:
    store = scene.layout.store[side]
    canvas.put(half.store_heap, heap, STORE_HEAP, store, scene.cells[store])
    if not scene.is_race:
        canvas.put(half.score, signs.score, side, scene.cells[store])
    if scene.gained[store]:
        canvas.put(half.store_tag, signs.gain, scene.gained[store])
    if scene.captured[store]:
        canvas.put(half.prize, signs.booty, scene.captured[store])
    if scene.winner is side:
        canvas.put(half.store_heap, signs.crown)


def numeral(count: int, size: int = _COUNT_SIZE) -> Image.Image:
    return lettering(str(count), size, INK if count else _FADED)


def banner(
    side: Side, half: Half, to_move: bool, lit: Colour, has_store: bool = True
) -> Image.Image:
    """A side's letters, which stand on a band of its colour when it is to move.

    `lit` is the colour of the pits' letters on that band.
    """
    size, layout = BANNER, LAYOUTS[half.pits]

    def within(point: Point) -> Point:
        return point[0] - half.banner[0] + size[0] // 2, size[1] // 2

    image = signs.plate(side, size).copy() if to_move else Image.new("RGBA", size)
    colour = WHITE if to_move else WOOD[1]
    for nth, pit in enumerate(layout.pits[side]):
        name = layout.names[pit]
        letter(image, within(half.letter(nth)), name, LETTER_SIZE, lit if to_move else colour)
    if has_store:
        name = layout.names[layout.store[side]]
        letter(image, within(half.store_letter), name, LETTER_SIZE, colour)
    if to_move:
        lay(image, within(half.pointer), signs.pointer(half.direction))
    return image
