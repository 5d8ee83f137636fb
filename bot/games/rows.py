"""The board of two rows of six pits and two stores, which several games share.

Cells are numbered in sowing order: A-F are 0-5, South's store 6, a-f 7-12, North's store 13.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.games.errors import EmptyPit, GameOver, MalformedMove, MalformedPosition, WrongRow
from bot.games.events import Event, Sown, Swept
from bot.games.normalise import PIT_WORD, bare
from bot.games.outcome import LAST_MOVE, Outcome, Reason
from bot.games.position import Played, Position
from bot.games.sides import TURNS_BY_MARK, Side, turn_mark

NAMES = (*"ABCDEF", "S", *"abcdef", "N")
CELLS = {name: cell for cell, name in enumerate(NAMES)}
PITS = {Side.SOUTH: range(6), Side.NORTH: range(7, 13)}
STORE = {Side.SOUTH: 6, Side.NORTH: 13}

_PIT_NAMES = frozenset("ABCDEFabcdef")
_TYPED_PITS = {key: index for keys in ("abcdef", "123456") for index, key in enumerate(keys)}
# A digit's emoji ends in U+20E3.
_TYPED_PIT = re.compile(rf"(?:{PIT_WORD} ?)?([a-f1-6])(?:\u20e3|番)?")
_TYPED_LABEL = re.compile(r"([a-f]) (\w+)")
_BRACKETS = str.maketrans(dict.fromkeys("()[]【】", " "))
_HALF = r"((?:[0-9]{1,2},){6}[0-9]{1,2})"
_TEXT = re.compile(f"{_HALF}/{_HALF} ([sn-])")


def facing(pit: int) -> int:
    return 12 - pit


def owner(cell: int) -> Side:
    return Side.SOUTH if cell <= STORE[Side.SOUTH] else Side.NORTH


def sow(cells: list[int], source: int, skipping: Collection[int]) -> Sown:
    """Lift the seeds in `source` and drop them one by one, counter-clockwise."""
    seeds, cells[source] = cells[source], 0
    path: list[str] = []
    cell = source
    while len(path) < seeds:
        cell = (cell + 1) % len(NAMES)
        if cell not in skipping:
            cells[cell] += 1
            path.append(NAMES[cell])
    return Sown(NAMES[source], tuple(path))


def leader(cells: Sequence[int]) -> Side | None:
    south, north = cells[STORE[Side.SOUTH]], cells[STORE[Side.NORTH]]
    if south == north:
        return None
    return Side.SOUTH if south > north else Side.NORTH


def filled(seeds: int) -> tuple[int, ...]:
    """The opening board with `seeds` in every pit."""
    return (*[seeds] * 6, 0) * 2


@dataclass(frozen=True, slots=True)
class RowPosition(ABC):
    """What the two-row games have in common. Each adds its own `_move`."""

    board_kind: ClassVar[str] = "rows"
    is_won_on_score: ClassVar[bool] = True
    has_few_moves: ClassVar[bool] = True
    ends_at_majority: ClassVar[bool] = False
    """The game ends, with no sweep, once a store holds more than half of the seeds."""
    ends_with_either_row: ClassVar[bool] = False
    """The game ends once either row is empty, whoever is to move."""

    cells: tuple[int, ...]
    turn: Side | None = Side.SOUTH
    moves_made: int = 0
    outcome: Outcome | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self._text()

    def _text(self, blank: int | None = None) -> str:
        counts = ["-" if cell == blank else str(count) for cell, count in enumerate(self.cells)]
        return f"{','.join(counts[:7])}/{','.join(counts[7:])} {turn_mark(self.turn)}"

    def parse(self, text: str) -> Self:
        """The position that `text` describes, under the same rules as this one."""
        match = _TEXT.fullmatch(text)
        if match is None:
            raise MalformedPosition(text)
        cells = tuple(int(count) for count in f"{match[1]},{match[2]}".split(","))
        turn = TURNS_BY_MARK[match[3]]
        # The text doesn't say why a game ended, so the usual reason stands in.
        outcome = None if turn else Outcome(leader(cells), Reason.EMPTY_ROW)
        return replace(self, cells=cells, turn=turn, moves_made=0, outcome=outcome)

    def score(self, side: Side) -> int:
        return self.cells[STORE[side]]

    @property
    def in_play(self) -> int:
        return sum(self.cells) - sum(map(self.score, Side))

    def gained_since(self, before: Position, side: Side) -> int:
        return self.score(side) - before.score(side)

    def is_besieged(self, cell: str) -> bool:
        return False

    def as_the_mover_sees_it(self) -> Hashable:
        half = len(self.cells) // 2 if self.turn is Side.NORTH else 0
        return self.turn and self.cells[half:] + self.cells[:half]

    def row_is_empty(self, side: Side) -> bool:
        return not any(self.cells[pit] for pit in PITS[side])

    @property
    def decided_for(self) -> Side | None:
        """The side that has banked more than half of all the seeds, if one has."""
        return next((side for side in Side if 2 * self.score(side) > sum(self.cells)), None)

    def row_in_play(self, mover: Side) -> Side:
        """The row in which `mover` chooses a pit."""
        return mover

    def legal_moves(self) -> Iterator[str]:
        if self.turn is not None:
            yield from (NAMES[pit] for pit in PITS[self.row_in_play(self.turn)] if self.cells[pit])

    def count_moves(self) -> int:
        return sum(1 for _ in self.legal_moves())

    def read(self, typed: str) -> str:
        if self.turn is None:
            raise GameOver
        row, text = PITS[self.row_in_play(self.turn)], bare(bare(typed).translate(_BRACKETS))
        if named := _TYPED_PIT.fullmatch(text):
            return NAMES[row[_TYPED_PITS[named[1]]]]
        if label := _TYPED_LABEL.fullmatch(text):
            pit = row[_TYPED_PITS[label[1]]]
            # A label that disagrees is from an older board, or is two moves.
            if label[2] in self._label_words(pit):
                return NAMES[pit]
        raise MalformedMove(typed, tuple(self.legal_moves()))

    def _label_words(self, pit: int) -> Collection[str]:
        """What may follow the pit's letter on its button, as in `C 4`."""
        return (str(self.cells[pit]),)

    def play(self, move: str) -> Played:
        if self.turn is None:
            raise GameOver
        if move not in _PIT_NAMES:
            raise MalformedMove(move, tuple(self.legal_moves()))
        self._check(self.turn, CELLS[move])
        events: list[Event] = []
        after = self._move(self.turn, CELLS[move], events)
        if after.turn is not None and after.moves_made >= LAST_MOVE:
            after = after._swept(Reason.MOVE_CAP, events)
        return Played(self.turn, move, tuple(events), after)

    def steps_of(self, played: Played) -> list[Played]:
        return [played]

    def _check(self, mover: Side, pit: int) -> None:
        if owner(pit) is not self.row_in_play(mover):
            raise WrongRow(NAMES[pit], tuple(self.legal_moves()))
        if not self.cells[pit]:
            raise EmptyPit(NAMES[pit], tuple(self.legal_moves()))

    @abstractmethod
    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        """Make a legal move, adding what happens to `events`."""

    def _next(self, cells: Sequence[int], turn: Side) -> Self:
        return replace(self, cells=tuple(cells), turn=turn, moves_made=self.moves_made + 1)

    def _ended(self, reason: Reason) -> Self:
        return replace(self, turn=None, outcome=Outcome(leader(self.cells), reason))

    def _swept(self, reason: Reason, events: list[Event]) -> Self:
        left = {side: sum(self.cells[pit] for pit in PITS[side]) for side in Side}
        cells = [0] * len(NAMES)
        for side in Side:
            cells[STORE[side]] = self.score(side) + left[side]
        events.append(Swept(left[Side.SOUTH], left[Side.NORTH]))
        return replace(self, cells=tuple(cells))._ended(reason)
