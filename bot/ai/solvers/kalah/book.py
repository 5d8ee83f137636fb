"""The opening books of Kalah and Classic: the best moves where finding them would take too long.

A line holds the mover's pits and the opponent's, the mover's best lead from the seeds in them,
and the pits to play, counted from 1: `4,4,4,4,4,4/4,4,4,4,4,4 +8 3`. Stores and sides are left
out because they change nothing.

A `book` file is for Perfect, and lists every best pit. A `values` file is for hints and reviews. It
has every position of the first moves, but may list only one of its best pits.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable

from bot.games.rows import RowPosition

Pits = tuple[tuple[int, ...], ...]
"""The mover's row, then the opponent's."""


@dataclass(frozen=True, slots=True)
class Best:
    lead: int
    """How many more of the seeds in pits the mover takes than the opponent."""
    pits: tuple[int, ...]
    """Counted from 0."""


Book = Mapping[Pits, Best]


def pits_of(position: RowPosition) -> Pits:
    assert position.turn is not None
    sides = (position.turn, position.turn.opponent)
    return tuple(map(position.row, sides))


def book_file(name: str) -> Traversable:
    return resources.files(__package__) / f"{name}-book.txt"


def values_file(name: str) -> Traversable:
    return resources.files(__package__) / f"{name}-values.txt"


def read_book(file: Traversable) -> Book:
    lines = file.read_text(encoding="utf-8").splitlines()
    return dict(parse_entry(line) for line in lines if not line.startswith("#"))


def parse_entry(line: str) -> tuple[Pits, Best]:
    rows, lead, choices = line.split()
    pits = tuple(tuple(map(int, row.split(","))) for row in rows.split("/"))
    return pits, Best(int(lead), tuple(int(digit) - 1 for digit in choices))


def format_entry(pits: Pits, best: Best) -> str:
    rows = "/".join(",".join(map(str, row)) for row in pits)
    return f"{rows} {best.lead:+} {''.join(str(pit + 1) for pit in best.pits)}"
