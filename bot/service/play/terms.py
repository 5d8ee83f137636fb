"""What someone asks for when they start a game."""

import random
from dataclasses import dataclass

from bot.ai.levels import Level
from bot.games.catalogue import current
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.games.sides import Side
from bot.service.game import Practice, Unrated
from bot.service.people import Visitor
from bot.service.refusals import NEW_GAME, Refusal
from storage.records import GameRecord, Phase, Player, Seat


@dataclass(frozen=True, slots=True)
class Terms:
    variant: Variant
    side: Side | None = None
    """The asker's side, or None for a random one."""
    casual: bool = False
    clock: int = 0
    """Seconds a move, or 0 for no clock."""
    wait: int = 0
    """Seconds for which a table waits, or 0 for the channel's usual time."""
    language: str | None = None
    """For its boards, if the channel has none of its own."""
    fair: bool = False
    match: bool = False
    practice: Practice | None = None
    start: str | None = None
    """A position's text, to begin from instead of the usual start."""
    vote_time: int = 0
    """Seconds that a vote runs for, if the channel is to play the computer together."""

    @property
    def is_rated(self) -> bool:
        """Whether a game between people on these terms is meant to be rated."""
        return not self.casual and self.variant.can_be_rated(in_match=self.match)

    def to_record(
        self, host: Visitor, opponent: Player | Level | None, dice: random.Random, now: float
    ) -> GameRecord:
        """A game on these terms, not yet agreed to. With no opponent, it is an open table."""
        side = self.side or dice.choice(list(Side))
        if isinstance(opponent, Level):
            other = Seat(side.opponent, host.place, level=opponent)
            unrated: Unrated | None = Unrated.COMPUTER
        else:
            other = Seat(side.opponent, host.place, opponent)
            unrated = None if self.is_rated else Unrated.CASUAL
        return GameRecord(
            variant=current(self.variant).id,
            phase=Phase.OFFERED if opponent else Phase.OPEN,
            seats=(Seat(side, host.place, host.player), other),
            host=side,
            sides_drawn=self.side is None,
            created_at=now,
            unrated=unrated,
            clock=self.clock,
            board_language=self.language,
            start=self.start or deal(self.variant, dice, fair=self.fair),
            practice=self.practice,
            assisted=self.practice is Practice.POSITION,
            leg=int(self.match),
            vote_time=self.vote_time if isinstance(opponent, Level) else 0,
        )


def deal(variant: Variant, dice: random.Random, *, fair: bool) -> str | None:
    """The text of a new game's start, or None for the usual one."""
    if not fair:
        return str(variant.shuffle(dice)) if variant.shuffle else None
    if not (starts := fair_starts(variant)):
        raise Refusal(
            "Only standard Kalah and Avalanche have fair starts. In any game, a match is "
            "fair: add `match`.",
            NEW_GAME,
        )
    return str(dice.choice(starts))


def needs_fair_start(variant: Variant) -> bool:
    """Whether a fair start is the default, as South can win from the usual one in one turn."""
    return not variant.rated and bool(fair_starts(variant))
