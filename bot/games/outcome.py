"""How a game ended, and who won."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.sides import Side

LAST_MOVE = 400
"""No game outlasts this move."""


class Reason(StrEnum):
    """The values are stored with games, so they never change."""

    EMPTY_ROW = "empty-row"
    EMPTY_CUPS = "empty-cups"
    MAJORITY = "majority"
    CITY = "city"
    NO_STACK = "no-stack"
    MOVE_CAP = "move-cap"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: Reason
