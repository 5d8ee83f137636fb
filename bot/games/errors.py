"""Input that the rules refuse. These carry facts; `bot.chat` puts them into words."""

from dataclasses import dataclass


class RulesError(Exception):
    """Anything the rules refuse."""


@dataclass
class UnknownVariant(RulesError):
    typed: str


@dataclass
class MalformedPosition(RulesError):
    text: str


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
