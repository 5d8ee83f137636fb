"""Kalah.

Where rule books differ, this module settles it so:

- A capture needs seeds in the facing pit, unless the variant is `empty-capture`.
- The game ends when the side *to move* has an empty row. Emptying your own row is not enough,
  because the opponent may sow into it.
- Play goes on after a store holds more than half of the seeds.
"""

from dataclasses import dataclass
from typing import Self

from bot.games.events import Captured, Event, ExtraTurn
from bot.games.outcome import Reason
from bot.games.position import Variant
from bot.games.rows import CELLS, NAMES, PITS, STORE, RowPosition, facing, filled, sow
from bot.games.sides import Side

USUAL_SEEDS = 4


@dataclass(frozen=True, slots=True)
class Kalah(RowPosition):
    empty_capture: bool = False

    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        cells = list(self.cells)
        sown = sow(cells, pit, skipping=(STORE[mover.opponent],))
        events.append(sown)
        last = CELLS[sown.path[-1]]
        if last in PITS[mover] and cells[last] == 1 and (cells[facing(last)] or self.empty_capture):
            events.append(_capture(cells, mover, last))

        turn = mover if last == STORE[mover] else mover.opponent
        after = self._next(cells, turn)
        if after.row_is_empty(turn):
            return after._swept(Reason.EMPTY_ROW, events)
        if turn is mover:
            events.append(ExtraTurn())
        return after


def _capture(cells: list[int], mover: Side, last: int) -> Captured:
    pits = [pit for pit in (last, facing(last)) if cells[pit]]
    count = sum(cells[pit] for pit in pits)
    for pit in pits:
        cells[pit] = 0
    cells[STORE[mover]] += count
    return Captured(tuple(NAMES[pit] for pit in pits), count)


START = Kalah(filled(USUAL_SEEDS))
parse = START.parse


def _variant(seeds: int, *, empty_capture: bool) -> Variant:
    start = Kalah(filled(seeds), empty_capture=empty_capture)
    rule = ["empty-capture"] * empty_capture
    spelt_out = [f"seeds={seeds}", *rule]
    options = rule if seeds == USUAL_SEEDS else spelt_out
    aliases = [f"kalah:{','.join(order)}" for order in (spelt_out, spelt_out[::-1])]
    aliases.append("-".join((f"kalah{seeds}", *rule)))
    if not options:
        return Variant("kalah", start, start.parse, (*aliases, "mancala", "カラハ", "マンカラ"))
    return Variant(f"kalah:{','.join(options)}", start, start.parse, tuple(aliases))


VARIANTS = tuple(
    _variant(seeds, empty_capture=empty_capture)
    for empty_capture in (False, True)
    for seeds in (USUAL_SEEDS, 3, 5, 6)
)
