"""The choices on the New game screen. They are stored, and carried in controls' ids, as text."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.ai.catalogue import levels_for
from bot.ai.levels import Level
from bot.games.catalogue import from_short_id, short_id
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.games.sides import Side
from bot.service.clocks import LONGEST_CLOCK, SHORTEST_CLOCK
from bot.service.play.terms import Terms, needs_fair_start
from bot.service.play.votes import LONGEST_VOTE, SHORTEST_VOTE

_FAIR = {True: "f", False: "u", None: ""}


class Opponent(StrEnum):
    COMPUTER = "c"
    ANYONE = "a"
    FRIEND = "f"


@dataclass(frozen=True, slots=True)
class Choices:
    variant: Variant
    opponent: Opponent = Opponent.COMPUTER
    friend: int = 0
    """A player's id, or 0 until one is picked."""
    level: Level = Level.MEDIUM
    side: Side | None = None
    clock: int = 0
    casual: bool = False
    wait: int = 0
    """Seconds for which a table waits, or 0 for the channel's usual time."""
    fair: bool | None = None
    """None follows the channel."""
    match: bool = False
    vote: int = 0
    """Seconds that a vote runs for, if the channel plays the computer together."""

    def __str__(self) -> str:
        who = f"{self.opponent}{self.friend or ''}"
        rest: tuple[object, ...] = (
            self.level,
            self.side or "",
            self.clock,
            self._switches,
            self.wait,
        )
        rest += (self.vote,) if self.vote else ()
        return "~".join(map(str, (short_id(self.variant), who, *rest)))

    @property
    def _switches(self) -> str:
        """The casual, fair and match choices as a letter each, to keep a control's id short."""
        return "c" * self.casual + _FAIR[self.fair] + "m" * self.match

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse the text form. Raises `ValueError` or `KeyError` if it is malformed."""
        variant, who, level, side, clock, switches, wait, *more = text.split("~")
        [vote] = map(int, more or ["0"])
        friend = int(who[1:] or 0)
        times = int(clock), int(wait)
        in_range = all(not time or SHORTEST_CLOCK <= time <= LONGEST_CLOCK for time in times)
        in_range = in_range and (not vote or SHORTEST_VOTE <= vote <= LONGEST_VOTE)
        if not in_range or not 0 <= friend < 10**15:
            raise ValueError(text)
        chosen = Level(level), Side(side) if side else None, times[0], "c" in switches, times[1]
        fair = next(value for value, letter in _FAIR.items() if letter in switches)
        return cls(
            from_short_id(variant), Opponent(who[:1]), friend, *chosen, fair, "m" in switches, vote
        )

    def of_game(self, variant: Variant) -> Self:
        """These choices for another game. A level that it lacks becomes its strongest."""
        levels = levels_for(variant)
        level = self.level if self.level in {*levels, Level.RIVAL} else levels[-1]
        return replace(self, variant=variant, level=level)

    def terms(self, *, usually_fair: bool) -> Terms:
        fair = needs_fair_start(self.variant) or (usually_fair if self.fair is None else self.fair)
        terms = Terms(self.variant, self.side, self.casual, self.clock, self.wait)
        return replace(terms, fair=fair and bool(fair_starts(self.variant)), match=self.match)
