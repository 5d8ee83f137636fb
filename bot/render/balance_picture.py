"""A review's chart as a picture: a bar for each move, up for South and down for North."""

from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageDraw

from bot.games.rows import NAMES, STORE
from bot.games.sides import Side
from bot.render import chart, marks
from bot.render.lettering import letter
from bot.render.palette import GOLD, INK, SIDES, WHITE, WOOD, Colour
from bot.render.sketch import Sketch, lay

if TYPE_CHECKING:
    from bot.render.balance_scene import BalanceScene

_WIDTH = 740
_REACH = 140
_STUB = 5
"""The least that a bar stands from the middle line, so that a level game shows its kind too."""
_FLAG = 54
_FLAG_HEIGHT = -152
_PLATES = 78
_PALE = {Side.SOUTH: (184, 206, 235), Side.NORTH: (237, 193, 187), None: WOOD[5]}


def draw(scene: "BalanceScene") -> bytes:
    sheet = chart.blank_sheet()
    x, y = chart.PAPER_CENTRE
    # The bars make room for flags only when there are any.
    middle, reach = (24, _REACH) if scene.marked else (0, _REACH + 24)
    lay(sheet, (x, y + middle), _bars(scene, reach))
    for side, up in ((Side.SOUTH, 1), (Side.NORTH, -1)):
        spot = _PLATES, y + middle - up * reach * 3 // 5
        lay(sheet, spot, marks.plate(side, (76, 76)))
        letter(sheet, spot, NAMES[STORE[side]], 50, WHITE)
    for move in chart.landmarks(scene.moves):
        chart.label_step(sheet, _across(scene, move), move)
    _draw_flags(sheet, scene, middle, reach)
    return chart.finished(sheet)


def _across(scene: "BalanceScene", move: int) -> float:
    return ((move + 0.5) / len(scene.values) - 0.5) * _WIDTH


def _bars(scene: "BalanceScene", reach: int) -> Image.Image:
    size = _WIDTH, 2 * reach + 1
    plain, stripes = Image.new("RGBA", size), Image.new("RGBA", size)
    pens = ImageDraw.Draw(plain), ImageDraw.Draw(stripes)
    for limit in (0, 2 * reach - 1):
        pens[0].rectangle((0, limit, _WIDTH, limit + 1), WOOD[4])
    for move, exact in enumerate(scene.exact):
        left, right = (_WIDTH * edge // len(scene.values) for edge in (move, move + 1))
        lead = scene.lead(move)
        side = Side.SOUTH if lead > 0 else Side.NORTH if lead < 0 else None
        height = max(round(abs(lead) * reach), _STUB)
        top, foot = reach - height * (lead >= 0), reach + height * (lead <= 0)
        strong: Colour = SIDES[side] if side else INK
        for pen, fill in zip(pens, (strong if exact else _PALE[side], strong), strict=True):
            pen.rectangle((left, top, right - 1, foot), fill)
            if side:
                end = top if side is Side.SOUTH else foot - 2
                pen.rectangle((left, end, right - 1, end + 2), strong)
    down, across = np.indices(size[::-1])
    plain.paste(stripes, mask=Image.fromarray((down + across) % 16 < 4))
    pens[0].line((0, reach, _WIDTH, reach), INK, 3)
    return plain


def _draw_flags(sheet: Image.Image, scene: "BalanceScene", middle: int, reach: int) -> None:
    wanted = [round(_across(scene, move)) for move in scene.marked]
    places = chart.spread(wanted, _FLAG + 6, (_WIDTH - _FLAG) // 2 + 12)
    sketch = Sketch(chart.PAPER)
    for move, x, place in zip(scene.marked, wanted, places, strict=True):
        tip = complex(x, middle - scene.lead(move) * reach)
        pole = (complex(place, _FLAG_HEIGHT), complex(x, middle - reach), tip)
        for colour, width, dot in ((WHITE, 6, 24), (INK, 4, 20)):
            sketch.stroke(pole, width, colour)
            sketch.stroke((tip,), dot, colour)
        sketch.stroke((tip,), 12, GOLD)
    for place in places:
        for colour, width in ((INK, _FLAG), (GOLD, _FLAG - 6)):
            sketch.stroke((complex(place, _FLAG_HEIGHT),), width, colour)
    x, y = chart.PAPER_CENTRE
    lay(sheet, (x, y), sketch.image())
    for rank, place in enumerate(places, 1):
        letter(sheet, (x + place, y + _FLAG_HEIGHT), str(rank), 42, INK)
