"""How a game ended, and who won."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.sides import Side

LAST_MOVE = 400
"""No game outlasts this move."""


class Reason(StrEnum):
    """Why a game ended. The values are stored with games, so they never change."""

    EMPTY_ROW = "empty-row"
    EMPTY_CUPS = "empty-cups"
    MAJORITY = "majority"
    HALF_EACH = "half-each"
    CANNOT_FEED = "cannot-feed"
    REPETITION = "repetition"
    ROW_EMPTIED = "row-emptied"
    ROW_CLEARED = "row-cleared"
    """The winner was the first to empty their own row."""
    CITY = "city"
    NO_STACK = "no-stack"
    MOVE_CAP = "move-cap"
    RESIGNED = "resigned"
    AGREED = "agreed"
    OUT_OF_TIME = "out-of-time"
    ABANDONED = "abandoned"
    """Time ran out when the game had barely begun."""
    ABORTED = "aborted"
    NO_SHOW = "no-show"
    """In a tournament, the loser's first move never came."""
    ADJUDICATED = "adjudicated"
    """Its round's deadline passed, so it went by the score."""
    TOO_SLOW = "too-slow"
    """Its round's deadline passed, and the loser had taken most of the time."""


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: Reason

    @property
    def is_void(self) -> bool:
        """Whether the game counts for nothing, not even as a draw."""
        return self.reason in {Reason.ABANDONED, Reason.ABORTED}
