"""The ideas that a coach can name, and the parts of a line of play that they are read from."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.ai.advice import Explanation
from bot.games.events import ExtraTurn
from bot.games.gains import taken
from bot.games.position import History, Position, replay, turns_of
from bot.games.sides import Side

WORTH_SAYING = 2
"""A smaller difference between two lines is not called an idea."""
AT_ONCE = 2
"""Extra weight for what the best move does at once, which a player expects to be told."""


class Idea(StrEnum):
    """`chat --json` gives these values, so they never change."""

    FREE_MOVE = "free-move"
    CHAIN = "chain"
    AVALANCHE = "avalanche"
    LINE_UP = "line-up"
    DENY = "deny"
    EMPTY_PIT = "empty-pit"
    EVEN_PIT = "even-pit"
    THIN_PIT = "thin-pit"
    TUZDYK = "tuzdyk"
    LAP = "lap"
    FREE_MOVE_FIRST = "free-move-first"
    SET_UP = "set-up"
    RESCUE = "rescue"
    GUARD = "guard"
    HOARD = "hoard"
    STARVE = "starve"
    RUN_OUT = "run-out"
    CLEAR_LEFT = "clear-left"
    REFILL = "refill"

    HARVEST = "harvest"
    DONT_PAY = "dont-pay"
    CHOOSE_GAP = "choose-gap"
    GROW = "grow"

    STRIKE = "strike"
    SURROUND = "surround"
    ESCAPE = "escape"
    KEEP_CLEAR = "keep-clear"
    PREPARE_STRIKE = "prepare-strike"
    STORM = "storm"
    THREATEN_CITY = "threaten-city"
    PARRY = "parry"
    MIND_CITY = "mind-city"
    CLOSE_IN = "close-in"
    ADVANCE = "advance"
    KEEP_STACKS = "keep-stacks"


@dataclass(frozen=True, slots=True)
class Finding:
    """An idea that is at work in a position."""

    idea: Idea
    weight: float
    """Roughly the seeds that it is worth here. The weightiest idea is the one that is named."""
    shown: History
    """The start of the best line or the worse one, as far as it takes to show the idea."""
    count: int = 0
    pit: str = ""


@dataclass(frozen=True)
class Play:
    """A line of play, as the side that begins it sees it."""

    start: Position
    history: History
    stops: str | None = None
    threatens: str | None = None
    """These two are as in `Explanation`."""

    @property
    def side(self) -> Side:
        return self.history[0].side

    @cached_property
    def _turns(self) -> list[History]:
        return [*turns_of(self.history), (), ()]

    @property
    def turn(self) -> History:
        return self._turns[0]

    @property
    def reply(self) -> History:
        return self._turns[1]

    @property
    def next_turn(self) -> History:
        return self._turns[2]

    @property
    def takes(self) -> int:
        """What the first turn captures or harvests."""
        return taken(self.turn, self.side)

    @property
    def loses(self) -> int:
        """What the reply captures or harvests."""
        return taken(self.reply, self.side.opponent)

    @property
    def takes_next(self) -> int:
        return taken(self.next_turn, self.side)


def plays_of(start: Position, explanation: Explanation) -> tuple[Play, Play | None]:
    """The explanation's best line, and its other one."""
    best, other = explanation.best, explanation.other
    return (
        Play(start, replay(start, best.moves), explanation.stops, explanation.threatens),
        Play(start, replay(start, other.moves)) if other else None,
    )


def free_moves(turn: History) -> int:
    return sum(bool(played.all_of(ExtraTurn)) for played in turn)


def taking(idea: Idea, best: Play, other: Play | None) -> Iterator[Finding]:
    """`idea`, if the best turn takes more than the other."""
    more = best.takes - (other.takes if other else 0)
    if more > 0 and best.takes >= WORTH_SAYING:
        yield Finding(idea, more + AT_ONCE, best.turn, best.takes)


def saving(idea: Idea, best: Play, other: Play) -> Iterator[Finding]:
    """`idea`, if the other turn lets the opponent take clearly more."""
    if best.reply and (more := other.loses - best.loses) >= WORTH_SAYING:
        yield Finding(idea, more, other.turn + other.reply, other.loses)


def preparing(idea: Idea, best: Play, other: Play) -> Iterator[Finding]:
    """`idea`, if a quiet turn is followed by a gain that the other line lacks."""
    more = best.takes_next - other.takes - other.takes_next
    price = taken(best.turn + best.reply, best.side.opponent)
    is_paid_for = price >= best.takes_next or best.loses - other.loses >= more
    if not best.takes and more >= WORTH_SAYING and not is_paid_for:
        shown = best.turn + best.reply + best.next_turn
        yield Finding(idea, more - 1, shown, best.takes_next)
