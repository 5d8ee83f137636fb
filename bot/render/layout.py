"""Where the cells of a two-row board appear, given the side that sits at the bottom."""

from collections.abc import Iterable

from bot.games.rows import CELLS, PITS, owner
from bot.games.sides import Side


def row(side: Side, bottom: Side) -> list[int]:
    """The pits of `side`, from left to right. Sowing runs rightwards along the bottom."""
    return sorted(PITS[side], reverse=side is not bottom)


def column(pit: int, bottom: Side) -> int:
    return row(owner(pit), bottom).index(pit)


def left_to_right(pits: Iterable[str], bottom: Side) -> list[str]:
    """Pit letters in the order in which the board shows them."""
    return sorted(pits, key=lambda pit: column(CELLS[pit], bottom))
