"""The board of two rows of pits and two stores, which most games share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import ClassVar, Self

from bot.games.errors import EmptyPit, GameOver, MalformedMove, MalformedPosition, WrongRow
from bot.games.events import Event, Sown, Swept
from bot.games.normalise import PIT_WORD, bare
from bot.games.outcome import LAST_MOVE, Outcome, Reason
from bot.games.position import Played, Position
from bot.games.sides import TURNS_BY_MARK, Side, turn_mark

# A digit's emoji ends in U+20E3.
_TYPED_PIT = re.compile(rf"(?:{PIT_WORD} ?)?([a-z1-9])(?:\u20e3|番)?")
_TYPED_LABEL = re.compile(r"([a-z]) (\w+)")
_BRACKETS = str.maketrans(dict.fromkeys("()[]【】", " "))
_HALF = r"((?:[0-9]{1,3},)+[0-9]{1,3})"
_TEXT = re.compile(f"{_HALF}/{_HALF} ([sn-])")


class Layout:
    """The cells of a board with `width` pits in each row, numbered in sowing order.

    With six pits, A-F are 0-5, South's store is 6, a-f are 7-12 and North's store is 13.
    """

    def __init__(self, width: int) -> None:
        letters = ascii_lowercase[:width]
        self.width = width
        self.names = (*letters.upper(), "S", *letters, "N")
        self.cells = {name: cell for cell, name in enumerate(self.names)}
        self.pits = {Side.SOUTH: range(width), Side.NORTH: range(width + 1, 2 * width + 1)}
        self.store = {side: self.pits[side].stop for side in Side}

    def facing(self, pit: int) -> int:
        return 2 * self.width - pit

    def owner(self, cell: int) -> Side:
        return Side.SOUTH if cell <= self.width else Side.NORTH

    def place(self, pit: int) -> int:
        """The pit's place in its own row, from 0."""
        return pit % (self.width + 1)

    def is_pit(self, cell: int) -> bool:
        return any(cell in row for row in self.pits.values())

    def filled(self, seeds: int) -> tuple[int, ...]:
        """The opening board with `seeds` in every pit."""
        return (*[seeds] * self.width, 0) * 2

    def sow(
        self, cells: list[int], source: int, skipping: Collection[int], *, first_stays: bool = False
    ) -> Sown:
        """Lift the seeds in `source` and drop them one by one, counter-clockwise."""
        seeds, cells[source] = cells[source], 0
        path: list[str] = []
        cell = source - first_stays
        while len(path) < seeds:
            cell = (cell + 1) % len(cells)
            if cell not in skipping:
                cells[cell] += 1
                path.append(self.names[cell])
        return Sown(self.names[source], tuple(path))


LAYOUTS = {width: Layout(width) for width in range(5, 10)}
"""By width. Nine pits are as many as a phone can show."""
SIX = LAYOUTS[6]


def layout_of(cells: Sequence[int]) -> Layout:
    return LAYOUTS[len(cells) // 2 - 1]


@dataclass(frozen=True, slots=True)
class RowPosition(ABC):
    """What the two-row games have in common. Each adds its own `_move`."""

    board_kind: ClassVar[str] = "rows"
    has_few_moves: ClassVar[bool] = True

    cells: tuple[int, ...]
    turn: Side | None = Side.SOUTH
    moves_made: int = 0
    outcome: Outcome | None = field(default=None, compare=False)

    @property
    def layout(self) -> Layout:
        return layout_of(self.cells)

    @property
    def is_won_on_score(self) -> bool:
        return True

    @property
    def ends_at_majority(self) -> bool:
        """Whether the game ends, with no sweep, once a store holds more than half of the seeds."""
        return True

    @property
    def ends_with_either_row(self) -> bool:
        """Whether the game ends once either row is empty, whoever is to move."""
        return False

    def __str__(self) -> str:
        return self._text({})

    def _text(self, marks: Mapping[int, str]) -> str:
        """The position's text, with `marks` in place of those cells' counts."""
        counts = [marks.get(cell, str(count)) for cell, count in enumerate(self.cells)]
        half = len(counts) // 2
        return f"{','.join(counts[:half])}/{','.join(counts[half:])} {turn_mark(self.turn)}"

    def parse(self, text: str) -> Self:
        """The position that `text` describes, under the same rules as this one."""
        match = _TEXT.fullmatch(text)
        if match is None or {match[1].count(","), match[2].count(",")} != {self.layout.width}:
            raise MalformedPosition(text)
        cells = tuple(int(count) for count in f"{match[1]},{match[2]}".split(","))
        parsed = replace(
            self, cells=cells, turn=TURNS_BY_MARK[match[3]], moves_made=0, outcome=None
        )
        # The text doesn't say why a game ended, so the usual reason stands in.
        return parsed if parsed.turn else parsed._ended(Reason.EMPTY_ROW)

    def score(self, side: Side) -> int:
        return self.cells[self.layout.store[side]]

    def lead(self, side: Side) -> int:
        return self.score(side) - self.score(side.opponent)

    @property
    def leader(self) -> Side | None:
        return next((side for side in Side if self.lead(side) > 0), None)

    def row(self, side: Side) -> tuple[int, ...]:
        """The seeds in each of that side's pits, in sowing order."""
        pits = self.layout.pits[side]
        return self.cells[pits.start : pits.stop]

    @property
    def in_play(self) -> int:
        return sum(sum(self.row(side)) for side in Side)

    def gained_since(self, before: Position, side: Side) -> int:
        return self.score(side) - before.score(side)

    def is_besieged(self, cell: str) -> bool:
        return False

    def as_the_mover_sees_it(self) -> Hashable:
        half = len(self.cells) // 2 if self.turn is Side.NORTH else 0
        return self.turn and self.cells[half:] + self.cells[:half]

    def row_is_empty(self, side: Side) -> bool:
        return not any(self.row(side))

    @property
    def decided_for(self) -> Side | None:
        """The side that has banked more than half of all the seeds, if one has."""
        sides = Side if self.is_won_on_score else ()
        return next((side for side in sides if 2 * self.score(side) > sum(self.cells)), None)

    def row_in_play(self, mover: Side) -> Side:
        """The row in which `mover` chooses a pit."""
        return mover

    def legal_moves(self) -> Iterator[str]:
        if self.turn is not None:
            layout = self.layout
            pits = layout.pits[self.row_in_play(self.turn)]
            yield from (layout.names[pit] for pit in pits if self.cells[pit])

    def count_moves(self) -> int:
        return sum(1 for _ in self.legal_moves())

    def read(self, typed: str) -> str:
        if self.turn is None:
            raise GameOver
        names, row = self.layout.names, self.layout.pits[self.row_in_play(self.turn)]
        pits = {key: pit for n, pit in enumerate(row, 1) for key in (names[pit].lower(), str(n))}
        text = bare(bare(typed).translate(_BRACKETS))
        if (named := _TYPED_PIT.fullmatch(text)) and named[1] in pits:
            return names[pits[named[1]]]
        # A label that disagrees is from an older board, or is two moves.
        label = _TYPED_LABEL.fullmatch(text)
        if label and label[1] in pits and label[2] in self._label_words(pits[label[1]]):
            return names[pits[label[1]]]
        raise MalformedMove(typed, tuple(self.legal_moves()))

    def _label_words(self, pit: int) -> Collection[str]:
        """What may follow the pit's letter on its button, as in `C 4`."""
        return (str(self.cells[pit]),)

    def play(self, move: str) -> Played:
        if self.turn is None:
            raise GameOver
        pit = self.layout.cells.get(move, -1)
        if not self.layout.is_pit(pit):
            raise MalformedMove(move, tuple(self.legal_moves()))
        self._check(self.turn, pit)
        events: list[Event] = []
        after = self._move(self.turn, pit, events)
        if after.turn is not None and after.moves_made >= LAST_MOVE:
            after = after._capped(events)
        return Played(self.turn, move, tuple(events), after)

    def steps_of(self, played: Played) -> list[Played]:
        return [played]

    def _check(self, mover: Side, pit: int) -> None:
        if self.layout.owner(pit) is not self.row_in_play(mover):
            raise WrongRow(self.layout.names[pit], tuple(self.legal_moves()))
        if not self.cells[pit]:
            raise EmptyPit(self.layout.names[pit], tuple(self.legal_moves()))

    @abstractmethod
    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        """Make a legal move, adding what happens to `events`."""

    def _next(self, cells: Sequence[int], turn: Side) -> Self:
        return replace(self, cells=tuple(cells), turn=turn, moves_made=self.moves_made + 1)

    def _ended(self, reason: Reason) -> Self:
        return replace(self, turn=None, outcome=Outcome(self.leader, reason))

    def _won_or_halved(self) -> Self | None:
        """The game ended, if a store holds more than half of the seeds, or each holds half."""
        if self.decided_for:
            return self._ended(Reason.MAJORITY)
        is_halved = all(2 * self.score(side) == sum(self.cells) for side in Side)
        return self._ended(Reason.HALF_EACH) if is_halved else None

    def _capped(self, events: list[Event]) -> Self:
        """The game ended by the limit on its moves."""
        return self._swept(Reason.MOVE_CAP, events)

    def _swept(self, reason: Reason, events: list[Event], *, across: bool = False) -> Self:
        """The game ended, with each row's seeds in its own store, or `across` in the other."""
        left = {side: sum(self.row(side.opponent if across else side)) for side in Side}
        cells = [0] * len(self.cells)
        for side in Side:
            cells[self.layout.store[side]] = self.score(side) + left[side]
        events.append(Swept(left[Side.SOUTH], left[Side.NORTH]))
        return replace(self, cells=tuple(cells))._ended(reason)
