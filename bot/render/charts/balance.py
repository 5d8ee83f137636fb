"""A review's bar chart, as a picture or as text: up where South led, down where North did."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw

from bot.games.outcome import LAST_MOVE
from bot.games.sides import Side
from bot.render.charts import sheet
from bot.render.drawing import signs
from bot.render.drawing.lettering import letter
from bot.render.drawing.palette import GOLD, INK, PALE_SIDES, SIDES, WHITE, WOOD
from bot.render.drawing.sketch import Sketch, lay
from bot.render.text import SIDE_INKS, Ink, Stroke, TextBoard

WINNING = 100
MOST_MARKED = 4

_ENGLISH = ("Move", "South ahead", "North ahead")
_WIDTH = 700
_REACH = 164
_STUB = 5
"""The shortest bar, so that even a level position shows whether it is exact or estimated."""
_FLAG = 54
_FLAG_HEIGHT = -218
_LEGEND, _LEGEND_WIDTH = 94, 152
"""The middle and the width of the margin that holds each side's plate and title."""
_COLUMNS = 27
_ROWS = 4
_MARGIN = Stroke("   ")


@dataclass(frozen=True, slots=True)
class BalanceScene:
    """Who led after each move. As in `RowScene`, a field keeps its name and meaning."""

    values: tuple[int, ...]
    """After 0, 1, 2… moves, from -100 (North is winning) to 100 (South is)."""
    exact: tuple[bool, ...]
    """For each value, whether it was proved rather than estimated."""
    marked: tuple[int, ...] = ()
    """The moves that get a flag with their number."""
    kind: Literal["balance"] = "balance"
    titles: tuple[str, ...] = ()
    """For the horizontal axis, the upper half and the lower half, in the reader's language."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.values) <= LAST_MOVE + 1 or len(self.exact) != len(self.values):
            raise ValueError(f"can't chart {len(self.values)} values, {len(self.exact)} judged")
        if max(map(abs, self.values)) > WINNING:
            raise ValueError(f"not all within {WINNING} of level: {self.values}")
        if len(self.marked) > MOST_MARKED or not all(0 <= n <= self.moves for n in self.marked):
            raise ValueError(f"can't flag moves {self.marked}")
        sheet.check_count(self.titles, _ENGLISH)

    @property
    def moves(self) -> int:
        return len(self.values) - 1

    def lead(self, move: int) -> float:
        """South's lead after that move, from -1 to 1."""
        return self.values[move] / WINNING


def draw(scene: BalanceScene) -> Image.Image:
    across, above, below = scene.titles or _ENGLISH
    image = sheet.blank()
    lay(image, sheet.PAPER_CENTRE, _bars(scene))
    y = sheet.PAPER_CENTRE[1]
    for side, title, up in ((Side.SOUTH, above, 1), (Side.NORTH, below, -1)):
        spot = _LEGEND, y - up * _REACH
        lay(image, spot, signs.plate(side, (60, 60)))
        letter(image, spot, side.name[0], 40, WHITE)
        words = sheet.title_image(title.rsplit(maxsplit=1), _LEGEND_WIDTH)
        lay(image, (_LEGEND, spot[1] + up * (36 + words.height // 2)), words)
    sheet.label_level(image, 0, "0")
    for move in sheet.landmarks(scene.moves):
        sheet.label_step(image, _across(scene, move), move)
    sheet.title_steps(image, across)
    _draw_flags(image, scene)
    return sheet.finished(image)


def _across(scene: BalanceScene, move: int) -> float:
    return ((move + 0.5) / len(scene.values) - 0.5) * _WIDTH


def _bars(scene: BalanceScene) -> Image.Image:
    size = _WIDTH, 2 * _REACH + 1
    plain, stripes = Image.new("RGBA", size), Image.new("RGBA", size)
    pens = ImageDraw.Draw(plain), ImageDraw.Draw(stripes)
    for limit in (0, 2 * _REACH - 1):
        pens[0].rectangle((0, limit, _WIDTH, limit + 1), WOOD[4])
    for move, exact in enumerate(scene.exact):
        left, right = (_WIDTH * edge // len(scene.values) for edge in (move, move + 1))
        lead = scene.lead(move)
        side = Side.SOUTH if lead > 0 else Side.NORTH if lead < 0 else None
        height = max(round(abs(lead) * _REACH), _STUB)
        top, foot = _REACH - height * (lead >= 0), _REACH + height * (lead <= 0)
        strong, pale = (SIDES[side], PALE_SIDES[side]) if side else (INK, WOOD[5])
        for pen, fill in zip(pens, (strong if exact else pale, strong), strict=True):
            pen.rectangle((left, top, right - 1, foot), fill)
            if side:
                end = top if side is Side.SOUTH else foot - 2
                pen.rectangle((left, end, right - 1, end + 2), strong)
    down, across = np.indices(size[::-1])
    plain.paste(stripes, mask=Image.fromarray((down + across) % 16 < 4))
    pens[0].line((0, _REACH, _WIDTH, _REACH), INK, 3)
    return plain


def _draw_flags(image: Image.Image, scene: BalanceScene) -> None:
    wanted = [round(_across(scene, move)) for move in scene.marked]
    places = _spread(wanted, _FLAG + 6, (_WIDTH - _FLAG) // 2 + 12)
    sketch = Sketch((sheet.PAPER[0], _FLAG - 2 * _FLAG_HEIGHT + 4))
    for move, x, place in zip(scene.marked, wanted, places, strict=True):
        tip = complex(x, -scene.lead(move) * _REACH)
        pole = (complex(place, _FLAG_HEIGHT), complex(x, -_REACH), tip)
        for colour, width, dot in ((WHITE, 6, 24), (INK, 4, 20)):
            sketch.stroke(pole, width, colour)
            sketch.stroke((tip,), dot, colour)
        sketch.stroke((tip,), 12, GOLD)
    for place in places:
        for colour, width in ((INK, _FLAG), (GOLD, _FLAG - 6)):
            sketch.stroke((complex(place, _FLAG_HEIGHT),), width, colour)
    x, y = sheet.PAPER_CENTRE
    lay(image, (x, y), sketch.image())
    for number, place in zip(map(str, scene.marked), places, strict=True):
        letter(image, (x + place, y + _FLAG_HEIGHT), number, 50 - 8 * len(number), INK)


def write(scene: BalanceScene) -> TextBoard:
    """Bars of `#` where exact and `:` where estimated. The middle line has `=` and `-`."""
    count = len(scene.values)
    moves = [(2 * column + 1) * count // (2 * _COLUMNS) for column in range(_COLUMNS)]
    moves[0], moves[-1] = 0, scene.moves
    half = _COLUMNS // 2
    wanted = [_column(scene, move) - half for move in scene.marked]
    flags = [" "] * _COLUMNS
    places = _spread(wanted, len(str(scene.moves)) + 1, half - 1)
    for move, place in zip(scene.marked, places, strict=True):
        first = half + place - (len(str(move)) - 1) // 2
        flags[first : first + len(str(move))] = str(move)
        # A long game has more moves than columns, and a flag should stand over its own.
        moves[half + place] = move

    across, above, below = sheet.in_ascii(scene.titles, _ENGLISH, _COLUMNS - 1)
    middle = "".join("=" if scene.exact[move] else "-" for move in moves)
    steps = {_column(scene, move): move for move in sheet.landmarks(scene.moves)}
    ticks = "".join("+" if column in steps else "-" for column in range(_COLUMNS))
    return TextBoard.of_lines(
        [
            [Stroke(f"  ^ {above}", Ink.SOUTH)],
            *(
                [[Stroke("  |", Ink.FRAME), Stroke("".join(flags), Ink.CAPTURE)]]
                if scene.marked
                else []
            ),
            *(_row(scene, moves, Side.SOUTH, row) for row in range(_ROWS, 0, -1)),
            [Stroke("0 "), Stroke(f"+{middle}", Ink.FRAME)],
            *(_row(scene, moves, Side.NORTH, row) for row in range(1, _ROWS + 1)),
            [Stroke(f"  v {below}", Ink.NORTH)],
            [_MARGIN, Stroke(ticks, Ink.FRAME)],
            *sheet.write_steps(steps, across, _COLUMNS),
        ]
    )


def _column(scene: BalanceScene, move: int) -> int:
    """The middle of the move's bar."""
    return (2 * move + 1) * _COLUMNS // (2 * len(scene.values))


def _row(scene: BalanceScene, moves: list[int], side: Side, row: int) -> list[Stroke]:
    rows = _ROWS if side is Side.SOUTH else -_ROWS
    bars = "".join(
        ("#" if scene.exact[move] else ":") if math.ceil(scene.lead(move) * rows) >= row else " "
        for move in moves
    )
    return [Stroke("  |", Ink.FRAME), Stroke(bars, SIDE_INKS[side])]


def _spread(wanted: Sequence[int], apart: int, reach: int) -> list[int]:
    """Places near those wanted, at least `apart` from each other and within `reach` of 0."""
    places = list(wanted)
    floor = -reach
    for nth, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        ceiling = reach - apart * (len(wanted) - 1 - nth)
        places[index] = min(max(wanted[index], floor), ceiling)
        floor = places[index] + apart
    return places
