"""A move on a two-row board, acted out: a hand lifts the seeds, and drops them one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.games.events import Captured, Event, ExtraTurn, Sown, Swept
from bot.games.rows import CELLS, PITS, STORE, owner
from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.canvas import Point
from bot.render.drawing.motion import CARRY, FRAME, HOP, PAUSE, STRESS, Beat, Flight
from bot.render.drawing.seeds import handful
from bot.render.rows import picture
from bot.render.rows.scene import RowScene

Beats = Iterator[Beat[RowScene]]


def act(before: RowScene, side: Side, events: Sequence[Event]) -> Beats:
    hand = Hand(before, side, (picture.BOTTOM, picture.TOP))
    for event in events:
        yield from hand.act(event)


class Hand:
    """The mover's hand. `scene` is the board as it has left it so far."""

    def __init__(
        self, scene: RowScene, side: Side, halves: tuple[picture.Half, picture.Half]
    ) -> None:
        self.scene, self._side, self._halves = scene, side, halves

    def act(self, event: Event) -> Beats:
        match event:
            case Sown(source, path):
                yield from self._sow(CELLS[source], [CELLS[name] for name in path])
            case Captured(cells, count):
                yield from self._capture([CELLS[name] for name in cells], count)
            case ExtraTurn():
                store = self.spot(STORE[self._side])
                yield Beat(self.scene, STRESS, Flight(signs.again, (), store, store))
            case Swept():
                for side in Side:
                    yield from self._sweep(side)

    def spot(self, cell: int) -> Point:
        side = owner(cell)
        half = self._halves[side is not self.scene.bottom]
        return half.store_heap if cell == STORE[side] else half.pit(PITS[side].index(cell))

    def add(self, cell: int, **counts: int) -> None:
        """Change the cell's entries in the scene, as in `add(3, cells=1, gained=1)`."""
        changed: dict[str, Any] = {}
        for name, count in counts.items():
            old = getattr(self.scene, name)
            changed[name] = (*old[:cell], old[cell] + count, *old[cell + 1 :])
        self.scene = replace(self.scene, **changed)

    def carry(self, side: Side, seeds: int, start: int, end: int, time: int) -> Beat[RowScene]:
        flight = Flight(handful, (side, seeds), self.spot(start), self.spot(end))
        return Beat(self.scene, time, flight)

    def _sow(self, source: int, path: Sequence[int]) -> Beats:
        # Each handful of a relay is marked afresh.
        self.scene = replace(self.scene, lifted=(source,), gained=(0,) * len(self.scene.cells))
        self.add(source, cells=-len(path))
        for dropped, cell in enumerate(path):
            held = len(path) - dropped
            yield self.carry(self._side, held, source, source, FRAME if dropped else PAUSE)
            yield self.carry(self._side, held, source, cell, HOP)
            self.add(source := cell, cells=1, gained=1)
        yield Beat(self.scene, PAUSE)

    def _capture(self, pits: Sequence[int], count: int) -> Beats:
        for pit in pits:
            self.add(pit, captured=1)
        yield Beat(self.scene, STRESS)
        yield from self._gather(self._side, pits)
        self.add(STORE[self._side], cells=count, captured=count)
        yield Beat(self.scene, STRESS)

    def _sweep(self, side: Side) -> Beats:
        if pits := [pit for pit in PITS[side] if self.scene.cells[pit]]:
            count = sum(self.scene.cells[pit] for pit in pits)
            yield Beat(self.scene, HOP)
            yield from self._gather(side, pits)
            self.add(STORE[side], cells=count, gained=count)
            yield Beat(self.scene, HOP)

    def _gather(self, side: Side, pits: Sequence[int]) -> Beats:
        """Empty the pits one after another, and carry all their seeds to that side's store."""
        held = 0
        for pit, onward in zip(pits, [*pits[1:], STORE[side]], strict=True):
            held += self.scene.cells[pit]
            self.add(pit, cells=-self.scene.cells[pit], gained=-self.scene.gained[pit])
            yield self.carry(side, held, pit, onward, CARRY if pit == pits[-1] else HOP)
