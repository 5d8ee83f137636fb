"""Kihin (奇品), from the blog series 超動くマンカラ: eleven cups that move between twelve hollows.

Where the source is silent, this module settles it so:

- Turns strictly alternate.
- A last stone in the store, or in a cup that faces the gap, compares nothing.
- An empty cup counts as 0, and a lap of 12 also feeds the cup that was moved.
- If all six of the opponent's cups are empty on your turn, the game ends with a sweep.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.games.errors import Flaw, IllegalMove, ImpossiblePosition, MalformedPosition
from bot.games.events import Compared, CupMoved, Event, GapChosen
from bot.games.outcome import Reason
from bot.games.position import Variant
from bot.games.rows import SIX, RowPosition
from bot.games.sides import TURNS_BY_MARK, Side

OPENING = "start"
_SOUTH_CUP, _NORTH_CUP = 5, 4
_GAP_WORDS = ("gap", "空き穴")


class EmptyCup(IllegalMove):
    pass


@dataclass(frozen=True, slots=True)
class Kihin(RowPosition):
    board_kind: ClassVar[str] = "cups"

    gap: int | None = None
    """The hollow with no cup. None until North has chosen it."""

    def __str__(self) -> str:
        return OPENING if self.gap is None else self._text({self.gap: "-"})

    def parse(self, text: str) -> Self:
        if text == OPENING:
            return replace(self, cells=START.cells, turn=Side.NORTH, moves_made=0, gap=None)
        board, _, turn = text.partition(" ")
        counts = re.split("[,/]", board)
        if len(counts) != len(SIX.names) or turn not in TURNS_BY_MARK:
            raise MalformedPosition(text)
        gaps = [cell for cell, count in enumerate(counts) if count == "-"]
        if len(gaps) != 1 or gaps[0] in SIX.store.values():
            raise ImpossiblePosition(text, Flaw.NOT_ONE_GAP)
        if (mover := TURNS_BY_MARK[turn]) and SIX.owner(gaps[0]) is not mover:
            raise ImpossiblePosition(text, Flaw.GAP_IN_WRONG_ROW, mover)
        return replace(RowPosition.parse(self, f"{board.replace('-', '0')} {turn}"), gap=gaps[0])

    def row_in_play(self, mover: Side) -> Side:
        return mover.opponent

    def legal_moves(self) -> Iterator[str]:
        if self.gap is None:
            return (SIX.names[pit] for pit in SIX.pits[Side.SOUTH])
        return RowPosition.legal_moves(self)

    def read(self, typed: str) -> str:
        """As in the other games, and also a button's whole label, such as `e 4 → D you +5`."""
        return RowPosition.read(self, typed.partition(" → ")[0])

    def _label_words(self, pit: int) -> Collection[str]:
        return _GAP_WORDS if self.gap is None else RowPosition._label_words(self, pit)

    def _check(self, mover: Side, pit: int) -> None:
        if SIX.owner(pit) is mover:
            RowPosition._check(self, mover, pit)
        elif self.gap is not None and not self.cells[pit]:
            raise EmptyCup(SIX.names[pit], tuple(self.legal_moves()))

    def _move(self, mover: Side, pit: int, events: list[Event]) -> Self:
        cells = list(self.cells)
        if self.gap is None:
            cells[:6] = (0 if hollow == pit else _SOUTH_CUP for hollow in SIX.pits[Side.SOUTH])
            events.append(GapChosen(SIX.names[pit]))
        else:
            cells[self.gap], cells[pit] = cells[pit], 0
            sown = SIX.sow(cells, self.gap, skipping=(pit, SIX.store[mover.opponent]))
            events += (CupMoved(SIX.names[pit], SIX.names[self.gap]), sown)
            last = SIX.cells[sown.path[-1]]
            if last != SIX.store[mover] and SIX.facing(last) != pit:
                events.append(_compare(cells, last))

        after = replace(self._next(cells, mover.opponent), gap=pit)
        if after.decided_for:
            return after._ended(Reason.MAJORITY)
        return after._swept(Reason.EMPTY_CUPS, events) if after.row_is_empty(mover) else after


def _compare(cells: list[int], last: int) -> Compared:
    """Cut the fuller cup down to the other. The surplus goes to the side whose row it stands in."""
    counts = cells[last], cells[SIX.facing(last)]
    fuller = last if counts[0] > counts[1] else SIX.facing(last)
    surplus = abs(counts[0] - counts[1])
    cells[fuller] -= surplus
    cells[SIX.store[SIX.owner(fuller)]] += surplus
    harvester = SIX.owner(fuller) if surplus else None
    return Compared((SIX.names[last], SIX.names[SIX.facing(last)]), counts, harvester, surplus)


# South's five cups wait in the first five hollows until the gap is chosen.
START = Kihin((*[_SOUTH_CUP] * 5, 0, 0, *[_NORTH_CUP] * 6, 0), Side.NORTH)
parse = START.parse

VARIANTS = (Variant("kihin", START, parse, aliases=("奇品",)),)
