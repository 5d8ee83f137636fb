"""Input that the rules refuse. These carry facts; `bot.chat` puts them into words."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.games.sides import Side


class RulesError(Exception):
    """Anything the rules refuse."""


@dataclass
class UnknownVariant(RulesError):
    typed: str


@dataclass
class NoSuchRule(UnknownVariant):
    """`typed` is not among the game's house rules, which are `offered`."""

    game: str
    offered: tuple[str, ...]


@dataclass
class ClashingRules(UnknownVariant):
    """The house rules `typed` and `other` contradict each other."""

    other: str


@dataclass
class MalformedPosition(RulesError):
    text: str


class Flaw(Enum):
    """Why no game can be in a position."""

    UNREADABLE = auto()
    SEED_COUNT = auto()
    STONE_COUNT = auto()
    NO_MOVE = auto()
    ALREADY_WON = auto()
    ROW_EMPTIED = auto()
    NOT_SWEPT = auto()
    NOT_ONE_GAP = auto()
    GAP_IN_WRONG_ROW = auto()
    BAD_TUZDYK = auto()
    RACE_NOT_WON = auto()
    OFF_BOARD = auto()
    WRONG_COLOUR = auto()
    LISTED_TWICE = auto()
    TOO_MANY_PIECES = auto()
    TOO_FEW_PIECES = auto()
    NO_ENDING = auto()


@dataclass
class ImpossiblePosition(MalformedPosition):
    """No game can be in this position. Each flaw fills in only the facts that it needs."""

    flaw: Flaw = Flaw.UNREADABLE
    side: Side | None = None
    found: int = 0
    allowed: int = 0
    cell: str = ""
    example: str = ""


class GameOver(RulesError):
    """A move was offered after the end."""


@dataclass
class Malformed(RulesError):
    """Text that names no move at all."""

    typed: str


@dataclass
class MalformedMove(Malformed):
    legal: tuple[str, ...]


@dataclass
class IllegalMove(RulesError):
    """A well-formed move that can't be played here. Each rule has a subclass."""

    move: str
    legal: tuple[str, ...]


class EmptyPit(IllegalMove):
    pass


class WrongRow(IllegalMove):
    pass


@dataclass
class TooDeep(RulesError):
    """Counting to this depth would not finish in reasonable time."""

    depth: int
    deepest: int


@dataclass
class RecordTooLong(RulesError):
    most: int


class SeveralGames(RulesError):
    """A record has tags again after its moves."""
