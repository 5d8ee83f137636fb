"""Avalanche: Kalah's board, with no captures, in which a last seed among others sows them on.

Every lap leaves a seed in the mover's store, so even the longest move ends.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.games.events import Event, ExtraTurn, Sown
from bot.games.outcome import Reason
from bot.games.position import Played, Variant
from bot.games.rows import CELLS, STORE, RowPosition, filled, sow
from bot.games.sides import Side


@dataclass(frozen=True, slots=True)
class Avalanche(RowPosition):
    ends_with_either_row: ClassVar[bool] = True

    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        cells = list(self.cells)
        while True:
            sown = sow(cells, pit, skipping=(STORE[mover.opponent],))
            events.append(sown)
            pit = CELLS[sown.path[-1]]
            if pit == STORE[mover] or cells[pit] == 1:
                break

        after = self._next(cells, mover if pit == STORE[mover] else mover.opponent)
        if any(after.row_is_empty(side) for side in Side):
            return after._swept(Reason.ROW_EMPTIED, events)
        if after.turn is mover:
            events.append(ExtraTurn())
        return after

    def steps_of(self, played: Played) -> list[Played]:
        """One step for each handful."""
        *earlier, last = played.all_of(Sown)
        steps, cells = [], list(self.cells)
        for sown in earlier:
            sow(cells, CELLS[sown.source], skipping=(STORE[played.side.opponent],))
            midway = replace(self, cells=tuple(cells))
            steps.append(Played(played.side, sown.source, (sown,), midway))
        return [*steps, replace(played, move=last.source, events=played.events[len(earlier) :])]


START = Avalanche(filled(4))
parse = START.parse

# South can bank more than half of the seeds in the first turn, so a rating would mean nothing.
VARIANTS = (Variant("avalanche", START, parse, aliases=("アバランチ",), rated=False),)
