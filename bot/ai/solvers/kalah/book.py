"""Kalah's opening book: the best moves where finding them would take too long.

A line holds the mover's pits and the opponent's, the mover's best lead from the seeds in them,
and the pits to play, counted from 1: `4,4,4,4,4,4/4,4,4,4,4,4 +8 3`. Stores and sides are left
out because they change nothing.

`book.txt` is for Perfect, and lists every best pit. `values.txt` is for hints and reviews. It has
every position of the first moves, but may list only one of its best pits.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable

from bot.games.rows import PITS, RowPosition

Pits = tuple[tuple[int, ...], ...]
"""The mover's row, then the opponent's."""

FILE = resources.files(__package__) / "book.txt"
VALUES_FILE = resources.files(__package__) / "values.txt"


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
    return tuple(tuple(position.cells[pit] for pit in PITS[side]) for side in sides)


def read_book(file: Traversable = FILE) -> Book:
    lines = file.read_text(encoding="utf-8").splitlines()
    return dict(parse_entry(line) for line in lines if not line.startswith("#"))


def parse_entry(line: str) -> tuple[Pits, Best]:
    rows, lead, choices = line.split()
    pits = tuple(tuple(map(int, row.split(","))) for row in rows.split("/"))
    return pits, Best(int(lead), tuple(int(digit) - 1 for digit in choices))


def format_entry(pits: Pits, best: Best) -> str:
    rows = "/".join(",".join(map(str, row)) for row in pits)
    return f"{rows} {best.lead:+} {''.join(str(pit + 1) for pit in best.pits)}"
