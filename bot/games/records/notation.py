"""What the reader and the writer of records ask of each game, and what reading gives back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.errors import RulesError
from bot.games.position import Line, Played, Position, Variant
from bot.games.records.grammar import Group, Slip
from bot.games.sides import Side

TURN = r"(?:[\s,、]{0,2}(?:south|north|[-ーsn])(?!\w))?"
"""A pattern for the side to move, which ends a position."""


@dataclass(frozen=True, slots=True)
class WrongSide:
    """The move is written as the opponent's."""

    written: str
    turn: Side
    again_after: str | None = None
    """The move before it, if that earned another."""


@dataclass(frozen=True, slots=True)
class WrongLanding:
    """A move names the square on which it ends, and the rules end it on another."""

    written: str
    landing: str


Cause = RulesError | Slip | WrongSide | WrongLanding


@dataclass
class BadRecord(Exception):
    before: Line
    """The moves that could be read."""
    written: str
    cause: Cause

    @property
    def number(self) -> int:
        """The number of the move at which reading stopped, from 1."""
        return len(self.before.moves) + 1


@dataclass(frozen=True, slots=True)
class Numbering:
    """The numbers of each side's pits, in sowing order."""

    south: range
    north: range


@dataclass(frozen=True, slots=True)
class Record:
    line: Line
    numbering: Numbering | None = None
    """How its numbers were read, if it names pits by number."""


class Notation(ABC):
    """How one game's positions and moves are written, by us and by other programs.

    Position text reaches it in lower case, without a heading.
    """

    position_shapes: tuple[str, ...]
    """Patterns for text that is meant as a position, whether or not it can be read."""

    def owns_position(self, text: str) -> bool:
        """Whether this game alone has positions written like that."""
        return False

    def owns_moves(self, moves: Sequence[str]) -> bool:
        """Whether this game alone has moves written like those."""
        return False

    def is_foreign(self, position: str, moves: Sequence[str]) -> bool:
        """Whether a record that no game owns is plainly not of this one."""
        return False

    def may_be_counts(self, words: Sequence[str], start: Position) -> bool:
        """Whether words that can't be played could be a position, written as a bare list."""
        return False

    def translated(self, text: str, start: Position) -> str | None:
        """Our position text for another program's. None if `text` is in no such form."""
        return None

    def example(self, start: Position) -> Position:
        """A position whose text shows how to write one."""
        return start

    @abstractmethod
    def checked(self, position: Position, start: Position) -> Position:
        """A parsed position, with the ending that its board shows. Raises `ImpossiblePosition`."""

    def winner_is_guessed(self, position: Position) -> bool:
        """Whether the text of a position that was read leaves the game's result in doubt."""
        return False

    @abstractmethod
    def play(self, opening: Line, groups: Sequence[Group]) -> Record:
        """Play the moves that the groups name. Raises `BadRecord`."""

    def variant_tag(self, variant: Variant) -> str:
        """What a record calls the variant."""
        return variant.id

    def start_tag(self, line: Line) -> dict[str, str]:
        """The tag that gives an unusual start."""
        return {"Position": str(line.start)}

    def file_suffix(self, variant: Variant) -> str:
        return "txt"


def attempt(position: Position, typed: str) -> Played | RulesError:
    """Play a typed move, and return any refusal instead of raising it."""
    try:
        return position.play(position.read(typed))
    except RulesError as error:
        return error
