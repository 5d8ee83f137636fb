"""The protocol that every game follows."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from random import Random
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

    @property
    def board_kind(self) -> str:
        """The kind of scene that shows it, such as `rows`."""

    @property
    def is_won_on_score(self) -> bool:
        """Whether the higher score wins. If not, a score only counts what is left on the board."""

    @property
    def has_few_moves(self) -> bool:
        """Whether this game's legal moves are always few enough to list."""

    @property
    def in_play(self) -> int:
        """The seeds or pieces that are still to be played for."""

    def score(self, side: Side) -> int:
        """The figure that players compare, such as the seeds in a store."""

    def lead(self, side: Side) -> int:
        """How far that side is ahead on the score."""

    def gained_since(self, before: "Position", side: Side) -> int:
        """What that side has gained since an earlier position, in seeds banked or pieces taken."""

    def is_besieged(self, cell: str) -> bool:
        """Whether the named cell is surrounded by the other side's pieces."""

    def as_the_mover_sees_it(self) -> Hashable:
        """A key that is the same for this position and for its twin with the sides swapped."""

    def legal_moves(self) -> Iterator[str]:
        """Yield each legal move. Take them all only if `has_few_moves`."""

    def count_moves(self) -> int: ...

    def read(self, typed: str) -> str:
        """The notation for a move as a person typed it. Only `play` judges whether it is legal."""

    def play(self, move: str) -> "Played": ...

    def steps_of(self, played: "Played") -> list["Played"]:
        """Split a move that was played here into the steps that are shown one by one."""


@dataclass(frozen=True, slots=True)
class Played:
    """A move, what it did, and the position it left."""

    side: Side
    move: str
    events: tuple[Event, ...]
    position: Position

    def all_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


History = tuple[Played, ...]


@dataclass(frozen=True, slots=True)
class Variant:
    """One exact set of rules. Its id is stored with games, so it never changes its meaning."""

    id: str
    start: Position = field(compare=False, repr=False)
    parse: Callable[[str], Position] = field(compare=False, repr=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    rated: bool = field(default=True, compare=False, repr=False)
    shuffle: Callable[[Random], Position] | None = field(default=None, compare=False, repr=False)
    """Deals each game's start, if they don't begin from `start`."""

    @property
    def game(self) -> str:
        """The id without its options. A game's variants share one ladder."""
        return self.id.partition(":")[0]

    @property
    def options(self) -> tuple[str, ...]:
        """The words of its id after the game, such as `seeds=6`."""
        return tuple(filter(None, self.id.partition(":")[2].split(",")))

    def can_be_rated(self, *, in_match: bool) -> bool:
        """A shuffled start may favour one side, so it is rated only if each has a turn at it."""
        return self.rated and (in_match or self.shuffle is None)

    def replay(self, moves: Iterable[str]) -> History:
        return replay(self.start, moves)

    def position_in(self, history: History) -> Position:
        return history[-1].position if history else self.start

    def after(self, moves: Iterable[str]) -> Position:
        return self.position_in(self.replay(moves))


@dataclass(frozen=True, slots=True)
class Line:
    """A line of play: the rules, the position that it starts from, and the moves since."""

    variant: Variant
    start: Position
    moves: tuple[str, ...] = ()
    lead_in: "Line | None" = None
    """The play that led to `start`. Repetition and the move cap depend on it."""

    @classmethod
    def of(cls, variant: Variant, moves: Iterable[str] = ()) -> "Line":
        """The line of those moves from the variant's usual start."""
        return cls(variant, variant.start, tuple(moves))

    @property
    def position(self) -> Position:
        """Where the line ends. Every call replays the moves."""
        return self.position_in(replay(self.start, self.moves))

    def position_in(self, history: History) -> Position:
        return history[-1].position if history else self.start

    def then(self, *moves: str) -> "Line":
        return replace(self, moves=(*self.moves, *moves))

    def up_to(self, count: int) -> "Line":
        """The line cut to its first `count` moves. A negative count drops them from the end."""
        return replace(self, moves=self.moves[:count])

    def onward(self) -> "Line":
        """A line that starts where this one ends."""
        if not self.moves:
            return self
        lead_in = self.lead_in.then(*self.moves) if self.lead_in else self
        return Line(self.variant, self.position, lead_in=lead_in)


def replay(position: Position, moves: Iterable[str]) -> History:
    history: list[Played] = []
    for move in moves:
        history.append(position.play(move))
        position = history[-1].position
    return tuple(history)


def last_turn(history: History) -> History:
    """The closing run of moves by one side: a move and the extra turns that led to it."""
    first = len(history)
    while first > 0 and history[first - 1].side is history[-1].side:
        first -= 1
    return history[first:]


def turns_of(history: Iterable[Played]) -> list[History]:
    """Each run of moves by one side."""
    return [tuple(turn) for _side, turn in groupby(history, lambda played: played.side)]
