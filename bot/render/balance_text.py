"""A review's chart as text."""

import math
from typing import TYPE_CHECKING

from bot.games.rows import NAMES, STORE
from bot.games.sides import Side
from bot.render import chart
from bot.render.text import SIDE_INKS, Ink, Stroke, TextBoard

if TYPE_CHECKING:
    from bot.render.balance_scene import BalanceScene

_COLUMNS = 27
_ROWS = 4
_MARGIN = Stroke("   ")


def write(scene: "BalanceScene") -> TextBoard:
    """`#` is exact and `:` an estimate; on the middle line, `=` is exact and `-` an estimate."""
    count = len(scene.values)
    moves = [(2 * column + 1) * count // (2 * _COLUMNS) for column in range(_COLUMNS)]
    moves[0], moves[-1] = 0, scene.moves
    half = _COLUMNS // 2
    wanted = [(2 * move + 1) * _COLUMNS // (2 * count) - half for move in scene.marked]
    flags = [" "] * _COLUMNS
    # Side by side, flags 2 and 1 would read as 21.
    for rank, place in enumerate(chart.spread(wanted, 2, half)):
        flags[half + place] = str(rank + 1)
        # A long game has more moves than columns, and a flag should stand over its own.
        moves[half + place] = scene.marked[rank]

    middle = "".join("=" if scene.exact[move] else "-" for move in moves)
    return TextBoard.of_lines(
        [
            *([[_MARGIN, Stroke("".join(flags), Ink.CAPTURE)]] if scene.marked else []),
            *(_row(scene, moves, Side.SOUTH, row) for row in range(_ROWS, 0, -1)),
            [Stroke(f"  +{middle}", Ink.FRAME)],
            *(_row(scene, moves, Side.NORTH, row) for row in range(1, _ROWS + 1)),
            [_MARGIN, Stroke(f"0{scene.moves or '':>{_COLUMNS - 1}}")],
        ]
    )


def _row(scene: "BalanceScene", moves: list[int], side: Side, row: int) -> list[Stroke]:
    rows = _ROWS if side is Side.SOUTH else -_ROWS
    bars = "".join(
        ("#" if scene.exact[move] else ":") if math.ceil(scene.lead(move) * rows) >= row else " "
        for move in moves
    )
    name = NAMES[STORE[side]] if row == _ROWS else " "
    ink = SIDE_INKS[side]
    return [Stroke(f"{name} ", ink), Stroke("|", Ink.FRAME), Stroke(bars, ink)]
