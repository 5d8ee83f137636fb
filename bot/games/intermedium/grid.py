"""Intermedium's board of seven files and ten ranks, and the paths across it.

Cells are numbered by file, then rank: a1 is 0, a10 is 9, b1 is 10.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from bot.games.errors import Malformed, RulesError
from bot.games.normalise import bare
from bot.games.sides import Side

FILES, RANKS = "abcdefg", 10
NAMES = tuple(f"{file}{rank}" for file in FILES for rank in range(1, RANKS + 1))
CELLS = {name: cell for cell, name in enumerate(NAMES)}
CITY = {Side.SOUTH: CELLS["d1"], Side.NORTH: CELLS["d10"]}


class Direction(Enum):
    """A diagonal step. North is towards rank 10 and east towards file g, however it is shown."""

    NW = (-1, 1)
    NE = (1, 1)
    SW = (-1, -1)
    SE = (1, -1)


def _shifted(cell: int, files: int, ranks: int) -> int | None:
    file, rank = cell // RANKS + files, cell % RANKS + ranks
    return file * RANKS + rank if 0 <= file < len(FILES) and 0 <= rank < RANKS else None


DIAGONALS = tuple(
    {way: to for way in Direction if (to := _shifted(cell, *way.value)) is not None}
    for cell in range(len(NAMES))
)
NEIGHBOURS = tuple(
    tuple(
        to for by in ((-1, 0), (0, -1), (0, 1), (1, 0)) if (to := _shifted(cell, *by)) is not None
    )
    for cell in range(len(NAMES))
)
"""Each cell's orthogonal neighbours, which are always of the other side's colour."""


def owner(cell: int) -> Side:
    """The only side that can ever stand on this cell."""
    return Side.SOUTH if sum(divmod(cell, RANKS)) % 2 else Side.NORTH


def is_corner(cell: int) -> bool:
    return len(DIAGONALS[cell]) == 1


def next_steps(path: Sequence[int], steps: int) -> dict[Direction, int]:
    """Where a path that must have `steps` in all can go next, and still be completed."""
    left = steps - (len(path) - 1)
    return _onward(path[-2] if len(path) > 1 else None, path[-1], left) if left > 0 else {}


def _onward(previous: int | None, cell: int, left: int) -> dict[Direction, int]:
    """The steps from `cell` that leave a way on. A corner is the only dead end."""
    return {
        way: to
        for way, to in DIAGONALS[cell].items()
        if to != previous and (left == 1 or not is_corner(to))
    }


def completions(path: tuple[int, ...], steps: int) -> Iterator[tuple[int, ...]]:
    if len(path) > steps:
        yield path
    for cell in next_steps(path, steps).values():
        yield from completions((*path, cell), steps)


@cache
def count_paths(cell: int, steps: int, previous: int | None = None) -> int:
    if steps == 0:
        return 1
    return sum(count_paths(to, steps - 1, cell) for to in _onward(previous, cell, steps).values())


class Fault(Enum):
    OFF_BOARD = auto()
    NOT_YOUR_STACK = auto()
    SINGLE_PIECE = auto()
    NOT_DIAGONAL = auto()
    STRAIGHT_BACK = auto()
    DEAD_END = auto()
    TOO_LONG = auto()
    TOO_SHORT = auto()


@dataclass
class BadPath(RulesError):
    fault: Fault
    step: int
    """The step that breaks the rule, from 1. Step 0 is the choice of a stack."""
    cell: str
    legal: tuple[str, ...] = ()
    """The cells that this step could have had."""
    height: int = 0


def stops_short(result: object) -> bool:
    """Whether `result` is the refusal of a path whose only fault is that it needs more steps."""
    return isinstance(result, BadPath) and result.fault is Fault.TOO_SHORT


@dataclass
class MalformedPath(Malformed):
    example: str


_CELL, _WAY = "[a-z][0-9]{1,2}", "[ns][ew]"
# A Japanese keyboard's hyphen key gives ー, its comma 、 and its slash ・.
_TYPED = re.compile(rf"{_CELL}(?:[-\s,>→➡⇒ー、・]*(?:{_WAY}|{_CELL}))*")
_KEYS = dict(zip("7913", Direction, strict=True))  # as on a numeric keypad
_KEYED = re.compile(f"({_CELL}):([{''.join(_KEYS)}]*)")

# Each is listed in the order of `Direction`. Slack sends an emoji as its name.
_ARROW_SETS = (
    "↖↗↙↘",
    "⬉⬈⬋⬊",
    "⇖⇗⇙⇘",
    (":arrow_upper_left:", ":arrow_upper_right:", ":arrow_lower_left:", ":arrow_lower_right:"),
)
_WAYS = {arrow: way for arrows in _ARROW_SETS for arrow, way in zip(arrows, Direction, strict=True)}
_OPPOSITES = {
    arrow: opposite
    for arrows in _ARROW_SETS
    for arrow, opposite in zip(arrows, reversed(arrows), strict=True)
}
_ARROW = re.compile("|".join(_WAYS))


def turned(typed: str) -> str:
    """The text with its diagonal arrows reversed, for a board that has North at the bottom.

    Cells and compass points stay, because they mean the same whichever way up the board is.
    """
    return _ARROW.sub(lambda arrow: _OPPOSITES[arrow[0]], typed)


def notation(path: Sequence[int]) -> str:
    return "-".join(NAMES[cell] for cell in path)


def shorthand(path: Sequence[int]) -> str:
    """The path at one character a step, so that the longest fits in a control's id."""
    keys = (
        key
        for cell, to in pairwise(path)
        for key, way in _KEYS.items()
        if DIAGONALS[cell].get(way) == to
    )
    return f"{NAMES[path[0]]}:{''.join(keys)}"


def read_path(typed: str) -> tuple[tuple[int, ...], str | None] | None:
    """The cells of a typed path, and the word that left the board, if any.

    None unless the text is like `c4-d5-e6`, `c4 ne ne`, `c4 ↗↗` (with North up) or `c4:99`.
    """
    text = _ARROW.sub(lambda arrow: f" {_WAYS[arrow[0]].name} ", typed)
    # The colon of `c4:`, a stack with no steps yet, goes with the punctuation.
    text = " ".join(map(bare, bare(text).split()))
    if keyed := _KEYED.fullmatch(text):
        words = [keyed[1], *(_KEYS[key].name.lower() for key in keyed[2])]
    elif _TYPED.fullmatch(text):
        words = re.findall(f"{_WAY}|{_CELL}", text)
    else:
        return None
    path: list[int] = []
    for word in words:
        way = Direction.__members__.get(word.upper())
        cell = DIAGONALS[path[-1]].get(way) if way else CELLS.get(word)
        if cell is None:
            return tuple(path), word
        path.append(cell)
    return tuple(path), None
