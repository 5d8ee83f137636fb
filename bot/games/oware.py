"""Oware, by the abapa rules that tournaments use.

Where rule books differ, this module settles it so:

- A move that would capture all of the opponent's seeds is legal, but captures nothing.
- The second time that a position occurs, the game ends with a sweep, provided that both rows hold
  seeds. Otherwise play goes on, so the empty row is fed first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from bot.games.errors import IllegalMove
from bot.games.events import Captured, Event, Spared
from bot.games.outcome import Reason
from bot.games.position import Variant
from bot.games.rows import SIX, RowPosition
from bot.games.sides import Side


class MustFeed(IllegalMove):
    pass


@dataclass(frozen=True, slots=True)
class Oware(RowPosition):
    seen: frozenset[tuple[tuple[int, ...], Side]] = field(default=frozenset(), compare=False)
    """The positions since the last capture. No earlier one can occur again."""
    any_repetition: bool = False
    """A repeated position ends the game even if a row is empty, as it did in version 0.1.0."""

    def legal_moves(self) -> Iterator[str]:
        return (
            move
            for move in RowPosition.legal_moves(self)
            if self._feeds_if_need_be(SIX.cells[move])
        )

    def _feeds_if_need_be(self, pit: int) -> bool:
        assert self.turn is not None
        reaches = pit + self.cells[pit] >= SIX.store[self.turn]
        return reaches or not self.row_is_empty(self.turn.opponent)

    def _check(self, mover: Side, pit: int) -> None:
        RowPosition._check(self, mover, pit)
        if not self._feeds_if_need_be(pit):
            raise MustFeed(SIX.names[pit], tuple(self.legal_moves()))

    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        cells = list(self.cells)
        sown = SIX.sow(cells, pit, skipping=(pit, *SIX.store.values()))
        events.append(sown)
        seen = self.seen | {(self.cells, mover)}
        if pits := _capturable(cells, mover.opponent, SIX.cells[sown.path[-1]]):
            count = sum(cells[each] for each in pits)
            if count == sum(cells[each] for each in SIX.pits[mover.opponent]):
                events.append(Spared(count))
            else:
                cells = [0 if cell in pits else seeds for cell, seeds in enumerate(cells)]
                cells[SIX.store[mover]] += count
                events.append(Captured(tuple(SIX.names[each] for each in pits), count))
                seen = frozenset()

        after = replace(self._next(cells, mover.opponent), seen=seen)
        if ended := after._won_or_halved():
            return ended
        if not after.count_moves():
            empty = after.row_is_empty(mover.opponent)
            return after._swept(Reason.EMPTY_ROW if empty else Reason.CANNOT_FEED, events)
        may_end = self.any_repetition or not any(map(after.row_is_empty, Side))
        if may_end and (after.cells, mover.opponent) in seen:
            return after._swept(Reason.REPETITION, events)
        return after


def _capturable(cells: list[int], victim: Side, last: int) -> range:
    """The last pit sown and those before it, for as long as they hold two or three."""
    first = last
    while first in SIX.pits[victim] and cells[first] in {2, 3}:
        first -= 1
    return range(last, first, -1)


START = Oware(SIX.filled(4))
parse = START.parse

VARIANTS = (Variant("oware", START, parse, aliases=("abapa", "awale", "オワリ")),)

_OLD_START = replace(START, any_repetition=True)
RETIRED = (Variant("oware:any-repetition", _OLD_START, _OLD_START.parse),)
