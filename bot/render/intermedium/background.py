"""Intermedium's bare board, and where everything goes on it."""

from functools import partial

from PIL import Image

from bot.games.intermedium.grid import CELLS, DIAGONALS, FILES, NAMES, RANKS, owner
from bot.games.sides import Side
from bot.render.drawing import palette, signs
from bot.render.drawing.canvas import Point
from bot.render.drawing.lettering import letter
from bot.render.drawing.sketch import Sketch, lay
from bot.render.drawing.wood import Plank
from bot.render.intermedium.scene import square

SIZE = (800, 840)
CELL = (96, 70)
"""In pixels. It is wider than tall, because chat apps limit a picture's height too."""
BANNER = (744, 46)
LETTER_SIZE = 38

_MIDDLE = (400, 414)
_RANKS_OUT = 364
_BANNER_OUT = 380
_LINES = {Side.SOUTH: (89, 121, 166), Side.NORTH: (206, 92, 58)}


def centre(cell: int, bottom: Side) -> Point:
    column, line = square(cell, bottom)
    return (
        _MIDDLE[0] + (2 * column + 1 - len(FILES)) * CELL[0] // 2,
        _MIDDLE[1] + (2 * line + 1 - RANKS) * CELL[1] // 2,
    )


def banner(side: Side, bottom: Side) -> Point:
    return _MIDDLE[0], _MIDDLE[1] + (_BANNER_OUT if side is bottom else -_BANNER_OUT)


def _carve(bottom: Side) -> Image.Image:
    plank = Plank(SIZE, corner=36)
    for cell in CELLS.values():
        plank.stain(centre(cell, bottom), CELL, 0.14 if owner(cell) is Side.SOUTH else 0.07)
    wood = plank.image()

    paint = _lines(bottom)
    for cell in CELLS.values():
        lay(paint, centre(cell, bottom), signs.plate(owner(cell), (12, 12), _LINES[owner(cell)], 6))
    for cell in range(RANKS):
        for x in (_MIDDLE[0] - _RANKS_OUT, _MIDDLE[0] + _RANKS_OUT):
            spot = (x, centre(cell, bottom)[1])
            letter(paint, spot, NAMES[cell][1:], LETTER_SIZE - 2, palette.WOOD[1])
    painted = palette.nearest(Image.alpha_composite(wood.convert("RGBA"), paint))
    wood.paste(painted, mask=paint.getchannel("A").point([0] + [255] * 255, "1"))
    return wood


def _lines(bottom: Side) -> Image.Image:
    """The diagonals. South's are solid and North's dotted, so that they differ without colour."""
    sketch = Sketch(SIZE)
    spots = [complex(*centre(cell, bottom)) - complex(*SIZE) / 2 for cell in CELLS.values()]
    for cell, start in enumerate(spots):
        for end in (spots[to] for to in DIAGONALS[cell].values() if to > cell):
            if owner(cell) is Side.SOUTH:
                sketch.stroke((start, end), 3, _LINES[Side.SOUTH])
                continue
            for dot in range(1, 13):
                sketch.stroke((start + (end - start) * dot / 13,), 5, _LINES[Side.NORTH])
    return sketch.image()


BACKDROPS = {bottom: partial(_carve, bottom) for bottom in Side}
"""What draws each empty board. They are made once, because the function is the cache key."""
