"""Reads and writes the book of Kihin positions that are costly to solve."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

BOOK_FILE = files(__package__) / "book.txt"

HORIZON = 200
"""The book holds up to this move. Its script checks that no proof reaches the cap from there."""

_HEADING = """\
# Written by `python -m benchmarks.kihin_book`.
# position: win, and every winning move; or loss, and the moves that are hardest to answer
"""


@dataclass(frozen=True, slots=True)
class Entry:
    wins: bool
    moves: tuple[str, ...]
    """Every winning move or, in a lost position, those that are hardest to answer."""


Book = Mapping[str, Entry]
"""By position text."""


def parse_book(text: str) -> dict[str, Entry]:
    book = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            position, _, advice = line.partition(": ")
            result, *moves = advice.split()
            book[position] = Entry(result == "win", tuple(moves))
    return book


def format_book(book: Book) -> str:
    return _HEADING + "".join(
        f"{position}: {'win' if entry.wins else 'loss'} {' '.join(entry.moves)}\n"
        for position, entry in book.items()
    )


@cache
def load_book() -> Book:
    return parse_book(BOOK_FILE.read_text(encoding="utf-8"))
