"""The two-row board as a picture."""

from PIL import Image

from bot.games.rows import NAMES, PITS, STORE
from bot.games.sides import Side
from bot.render.drawing import marks
from bot.render.drawing.canvas import Canvas, Point
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.palette import INK, WHITE, WOOD, Colour
from bot.render.drawing.seeds import heap
from bot.render.drawing.sketch import lay
from bot.render.rows import background
from bot.render.rows.background import Half
from bot.render.rows.scene import RowScene

_COUNT_SIZE = 54
LETTER_SIZE = 38
_RING = background.PIT[0] // 2 - 1
_FADED = (116, 68, 34)


def draw(scene: RowScene) -> Canvas:
    canvas = Canvas(background.carve)
    for side, half in ((scene.bottom, background.BOTTOM), (scene.bottom.opponent, background.TOP)):
        canvas.put(half.banner, banner, side, half, scene.turn is side, WHITE)
        for nth, pit in enumerate(PITS[side]):
            _draw_pit(canvas, scene, pit, half, nth)
        draw_store(canvas, scene, side, half)
    return canvas


def _draw_pit(canvas: Canvas, scene: RowScene, pit: int, half: Half, nth: int) -> None:
    centre, count = half.pit(nth), scene.cells[pit]
    canvas.put(half.count(nth), numeral, count)
    canvas.put(centre, heap, background.PIT, pit, count)
    if pit in scene.lifted:
        canvas.put(centre, marks.dashed_ring, _RING)
    elif scene.captured[pit]:
        canvas.put(centre, marks.spiked_ring, _RING)

    if scene.captured[pit]:
        canvas.put(centre, marks.cross, 28)
    elif scene.gained[pit]:
        canvas.put(half.tag(nth), marks.gain, scene.gained[pit])
    elif pit in scene.lifted and not count:
        canvas.put(centre, marks.arrow, half.direction)
    if scene.lost[pit]:
        canvas.put(half.tag(nth), marks.loss, scene.lost[pit])


def draw_store(canvas: Canvas, scene: RowScene, side: Side, half: Half) -> None:
    store = STORE[side]
    canvas.put(half.store_heap, heap, background.STORE_HEAP, store, scene.cells[store])
    canvas.put(half.score, marks.score, side, scene.cells[store])
    if scene.gained[store]:
        canvas.put(half.store_tag, marks.gain, scene.gained[store])
    if scene.captured[store]:
        canvas.put(half.prize, marks.booty, scene.captured[store])
    if scene.winner is side:
        canvas.put(half.store_heap, marks.crown)


def numeral(count: int) -> Image.Image:
    return lettering(str(count), _COUNT_SIZE, INK if count else _FADED)


def banner(side: Side, half: Half, to_move: bool, lit: Colour) -> Image.Image:
    """A side's letters, which stand on a band of its colour when it is to move.

    `lit` is the colour of the pits' letters on that band.
    """
    size = background.BANNER

    def within(point: Point) -> Point:
        return point[0] - half.banner[0] + size[0] // 2, size[1] // 2

    image = marks.plate(side, size).copy() if to_move else Image.new("RGBA", size)
    colour = WHITE if to_move else WOOD[1]
    for nth, pit in enumerate(PITS[side]):
        letter(image, within(half.letter(nth)), NAMES[pit], LETTER_SIZE, lit if to_move else colour)
    letter(image, within(half.store_letter), NAMES[STORE[side]], LETTER_SIZE, colour)
    if to_move:
        lay(image, within(half.pointer), marks.pointer(half.direction))
    return image
