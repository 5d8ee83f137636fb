"""Starts with equal rows that favour neither side, from the lists in `starts/`.

In Kalah each is a proved draw. In Avalanche neither side can win in its first turn.
"""

from functools import cache
from importlib import resources

from bot.games.position import Position, Variant


@cache
def fair_starts(variant: Variant) -> tuple[Position, ...]:
    """The starts in the file named after the variant's id, or none if it has no file.

    The lists may change, so store a start, not its index.
    """
    file = resources.files(__package__) / "starts" / f"{variant.id}.txt"
    if not file.is_file():
        return ()
    rows = (row for row in file.read_text(encoding="utf-8").splitlines() if not row.startswith("#"))
    return tuple(variant.parse(f"{row},0/{row},0 s") for row in rows)
