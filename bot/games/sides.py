"""The two sides of every game."""

from enum import StrEnum


class Side(StrEnum):
    SOUTH = "south"
    NORTH = "north"

    @property
    def opponent(self) -> "Side":
        return Side.NORTH if self is Side.SOUTH else Side.SOUTH


_MARKS = {Side.SOUTH: "s", Side.NORTH: "n", None: "-"}
TURNS_BY_MARK = {mark: turn for turn, mark in _MARKS.items()}


def turn_mark(turn: Side | None) -> str:
    """The letter that ends a position's text: the side to move, or `-` once the game is over."""
    return _MARKS[turn]
