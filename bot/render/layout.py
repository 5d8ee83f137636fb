"""Where the cells of a board appear, given the side that sits at the bottom."""

from collections.abc import Iterable

from bot.games.intermedium.grid import FILES, RANKS, Direction
from bot.games.rows import CELLS, PITS, owner
from bot.games.sides import Side

_ARROWS = {Direction.NW: "↖", Direction.NE: "↗", Direction.SW: "↙", Direction.SE: "↘"}


def row(side: Side, bottom: Side) -> list[int]:
    """The pits of `side`, from left to right. Sowing runs rightwards along the bottom."""
    return sorted(PITS[side], reverse=side is not bottom)


def column(pit: int, bottom: Side) -> int:
    return row(owner(pit), bottom).index(pit)


def left_to_right(pits: Iterable[str], bottom: Side) -> list[str]:
    """Pit letters in the order in which the board shows them."""
    return sorted(pits, key=lambda pit: column(CELLS[pit], bottom))


def square(cell: int, bottom: Side) -> tuple[int, int]:
    """The column and line of a cell of the grid, counted from the top left."""
    file, rank = divmod(cell, RANKS)
    return (file, RANKS - 1 - rank) if bottom is Side.SOUTH else (len(FILES) - 1 - file, rank)


def arrow(direction: Direction, bottom: Side) -> str:
    """The way that a step in `direction` points on the screen."""
    files, ranks = direction.value
    return _ARROWS[direction if bottom is Side.SOUTH else Direction((-files, -ranks))]
