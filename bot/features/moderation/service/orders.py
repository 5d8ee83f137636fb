"""A moderator and the order that they give. Controls' ids carry an order as text."""

from dataclasses import dataclass
from typing import Self

from bot.games.catalogue import GAMES
from bot.service.people import Visitor
from storage.moderation import Measure


@dataclass(frozen=True, slots=True)
class Moderator:
    visitor: Visitor
    of_server: bool
    """Whether they moderate the whole server, and not just the channel that they are in."""


@dataclass(frozen=True, slots=True)
class Order:
    measure: Measure
    server: bool = False
    """It reaches the whole server, and not just this channel."""
    player_id: int = 0
    number: int = 0
    """A game's, or for an undo, that of an entry in the log."""
    ladder: str = ""

    def __str__(self) -> str:
        parts = (self.measure, int(self.server), self.player_id, self.number, self.ladder)
        return "~".join(map(str, parts))

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse an order's text form. Raises `ValueError` if it is malformed."""
        measure, server, *numbers, ladder = text.split("~")
        player_id, number = map(int, numbers)
        is_in_range = 0 <= player_id < 10**15 and 0 <= number < 10**15
        if not is_in_range or (ladder not in GAMES if measure == Measure.RESET else ladder):
            raise ValueError(text)
        return cls(Measure(measure), server == "1", player_id, number, ladder)
