"""A tournament as plain data: its format, who entered, and every pairing so far."""

from dataclasses import dataclass
from enum import StrEnum


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Verdict(StrEnum):
    """How a pairing ended. The values are stored, so they never change."""

    SOUTH_WON = "south"
    DRAWN = "draw"
    NORTH_WON = "north"
    SOUTH_BY_FORFEIT = "south-forfeit"  # South gets the point
    NORTH_BY_FORFEIT = "north-forfeit"
    NOT_PLAYED = "not-played"  # nobody scores, and in a knockout nobody goes through
    BYE = "bye"


@dataclass(frozen=True)
class Entrant:
    """A player. Numbers run from 1 with no gaps: the seeds, then a Swiss's late entrants."""

    number: int
    name: str
    rating: int
    first_round: int = 1
    withdrawn: bool = False
    no_show: bool = False
    """They never showed up, and no longer can."""
    voided: bool = False
    """A moderator has voided their results. They keep their place, but get no trophy."""


@dataclass(frozen=True)
class Pairing:
    """Two players in one round, for one point. `south` has South in the first or only game."""

    round: int
    south: int
    north: int | None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Event:
    """A tournament's data. Entrants are in order of number, and pairings of round and table."""

    format: Format
    rounds: int
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...]
    is_finished: bool = False

    @property
    def rounds_paired(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def active(self) -> frozenset[int]:
        """The numbers of those who have not withdrawn."""
        return frozenset(entrant.number for entrant in self.entrants if not entrant.withdrawn)


MOST_PLAYERS: dict[Format, int] = {Format.ROUND_ROBIN: 16, Format.SWISS: 256, Format.KNOCKOUT: 256}

# With fewer, a Swiss often runs out of legal pairings.
FEWEST_FOR_SWISS = 8


def format_for(players: int) -> Format:
    return Format.ROUND_ROBIN if players < FEWEST_FOR_SWISS else Format.SWISS


def rounds_for(format: Format, players: int) -> int:  # noqa: A002 - the players' own word
    """How many rounds let all meet in a round robin, or else leave at most one perfect score."""
    if format is Format.ROUND_ROBIN:
        return players if players % 2 else players - 1
    return (players - 1).bit_length()
