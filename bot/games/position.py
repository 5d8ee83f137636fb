"""The protocol that every game follows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Protocol, TypeVar

from bot.games.events import Event
from bot.games.outcome import Outcome
from bot.games.sides import Side

E = TypeVar("E", bound=Event)


class Position(Protocol):
    """An immutable moment in a game. `str()` gives its one-line position text."""

    @property
    def turn(self) -> Side | None:
        """The side to move, or None once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def moves_made(self) -> int: ...

    def score(self, side: Side) -> int:
        """The figure that players compare, such as the seeds in a store."""

    def legal_moves(self) -> Iterator[str]:
        """Lazily, because some games have too many moves to list."""

    def count_moves(self) -> int: ...

    def read(self, typed: str) -> str:
        """The notation for a move as a person typed it. Only `play` judges whether it is legal."""

    def play(self, move: str) -> "Played": ...


@dataclass(frozen=True, slots=True)
class Played:
    """A move, what it did, and the position it left."""

    side: Side
    move: str
    events: tuple[Event, ...]
    position: Position

    def all_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@dataclass(frozen=True, slots=True)
class Variant:
    """One exact set of rules. Its id is stored with games, so it never changes its meaning."""

    id: str
    start: Position = field(compare=False, repr=False)
    parse: Callable[[str], Position] = field(compare=False, repr=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    rated: bool = field(default=True, compare=False, repr=False)

    @property
    def game(self) -> str:
        """The id without its options. A game's variants share one ladder."""
        return self.id.partition(":")[0]

    def replay(self, moves: Iterable[str]) -> tuple[Played, ...]:
        return replay(self.start, moves)

    def position_in(self, history: tuple[Played, ...]) -> Position:
        return history[-1].position if history else self.start

    def after(self, moves: Iterable[str]) -> Position:
        return self.position_in(self.replay(moves))


@dataclass(frozen=True, slots=True)
class Line:
    """A line of play: the rules, the position that it starts from, and the moves since."""

    variant: Variant
    start: Position
    moves: tuple[str, ...] = ()

    @classmethod
    def of(cls, variant: Variant, moves: Iterable[str] = ()) -> "Line":
        """From the variant's usual start."""
        return cls(variant, variant.start, tuple(moves))

    @property
    def position(self) -> Position:
        """Every call replays the moves."""
        return self.position_in(replay(self.start, self.moves))

    def position_in(self, history: tuple[Played, ...]) -> Position:
        return history[-1].position if history else self.start

    def then(self, *moves: str) -> "Line":
        return Line(self.variant, self.start, (*self.moves, *moves))

    def up_to(self, count: int) -> "Line":
        """Only the first `count` moves. A negative count drops that many from the end."""
        return Line(self.variant, self.start, self.moves[:count])


def replay(position: Position, moves: Iterable[str]) -> tuple[Played, ...]:
    history: list[Played] = []
    for move in moves:
        history.append(position.play(move))
        position = history[-1].position
    return tuple(history)


def last_turn(history: tuple[Played, ...]) -> tuple[Played, ...]:
    """The closing run of moves by one side: a move and the extra turns that led to it."""
    first = len(history)
    while first > 0 and history[first - 1].side is history[-1].side:
        first -= 1
    return history[first:]


def turns_of(history: Iterable[Played]) -> list[tuple[Played, ...]]:
    """Each run of moves by one side."""
    return [tuple(turn) for _side, turn in groupby(history, lambda played: played.side)]
