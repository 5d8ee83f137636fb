"""What the scripts that find fair starts share: the candidates, and writing or checking a list."""

import argparse
import itertools
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import bot.games

Row = tuple[int, ...]

SEED = 1
SEEDS_A_SIDE = 24
FULLEST_PIT = 9
"""A fuller pit looks like a mistake, and is slow to solve."""


def candidates(empty_pits: int = 0) -> list[Row]:
    """Every row with at most so many empty pits and none overfull, in a seeded order."""
    rows = itertools.product(range(FULLEST_PIT + 1), repeat=6)
    whole = [row for row in rows if sum(row) == SEEDS_A_SIDE and row.count(0) <= empty_pits]
    Random(SEED).shuffle(whole)
    return whole


def _rows_in(file: Path) -> list[Row]:
    _, *lines = file.read_text(encoding="utf-8").splitlines()
    return [tuple(map(int, line.split(","))) for line in lines]


def write_or_check(
    game: str,
    find: Callable[[], Iterable[Row]],
    description: str | None,
    confirm: Callable[[list[Row]], Iterable[Row]] | None = None,
) -> int:
    """Run a script's command line, and give its exit status.

    A check finds the rows again, or with `confirm` keeps those of the listed ones that hold.
    """
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--check", action="store_true", help="exit 1 if the list doesn't hold")
    check = parser.parse_args().check
    file = Path(bot.games.__file__).with_name("starts") / f"{game}.txt"
    rows = confirm(_rows_in(file)) if check and confirm else find()
    lines = [",".join(map(str, row)) for row in sorted(rows)]
    heading = f"# Each side's row. Written by `python -m benchmarks.fair_{game}`."
    text = "\n".join((heading, *lines, ""))
    if not check:
        file.write_text(text, encoding="utf-8")
    is_same = file.read_text(encoding="utf-8") == text
    print(f"{len(lines)} starts, {'as' if is_same else 'which are not those'} in {file.name}.")
    return 0 if is_same else 1
