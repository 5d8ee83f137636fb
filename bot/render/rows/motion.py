"""A move on a two-row board, acted out: a hand lifts the seeds, and drops them one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.games.events import Captured, Collected, Event, ExtraTurn, Sown, Swept, TuzdykMade
from bot.games.sides import Side
from bot.render.drawing import signs
from bot.render.drawing.canvas import Point
from bot.render.drawing.motion import CARRY, FRAME, HOP, PAUSE, STRESS, Beat, Flight
from bot.render.drawing.seeds import handful
from bot.render.rows import picture
from bot.render.rows.scene import RowScene

Beats = Iterator[Beat[RowScene]]


def act(before: RowScene, side: Side, events: Sequence[Event]) -> Beats:
    hand = Hand(before, side, picture.halves(before.layout.width))
    for event in events:
        yield from hand.act(event)


class Hand:
    """The mover's hand. `scene` is the board as it has left it so far."""

    def __init__(
        self, scene: RowScene, side: Side, halves: tuple[picture.Half, picture.Half]
    ) -> None:
        self.scene, self._side, self._halves = scene, side, halves
        self._layout = scene.layout
        self._last = self._layout.store[side]
        """Where the last seed fell."""

    def act(self, event: Event) -> Beats:
        cells = self._layout.cells
        match event:
            case Sown(source, path):
                yield from self._sow(cells[source], [cells[name] for name in path])
            case Collected(tuzdyk):
                holder = self._layout.owner(cells[tuzdyk]).opponent
                yield from self._collect(holder, [cells[tuzdyk]])
            case Captured(names, count):
                yield from self._capture([cells[name] for name in names], count)
            case TuzdykMade(pit):
                self.scene = replace(self.scene, tuzdyks=(*self.scene.tuzdyks, cells[pit]))
                yield Beat(self.scene, STRESS)
            case ExtraTurn():
                store = self.spot(self._last)
                yield Beat(self.scene, STRESS, Flight(signs.again, (), store, store))
            case Swept(south, north):
                for side, kept in zip(Side, (south, north), strict=True):
                    if pits := [pit for pit in self._layout.pits[side] if self.scene.cells[pit]]:
                        yield from self._collect(side if kept else side.opponent, pits)

    def spot(self, cell: int) -> Point:
        layout = self._layout
        half = self._halves[layout.owner(cell) is not self.scene.bottom]
        return half.pit(layout.place(cell)) if layout.is_pit(cell) else half.store_heap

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
        self._last = source
        yield Beat(self.scene, PAUSE)

    def _capture(self, pits: Sequence[int], count: int) -> Beats:
        for pit in pits:
            self.add(pit, captured=1)
        yield Beat(self.scene, STRESS)
        yield from self._gather(self._side, pits)
        self.add(self._layout.store[self._side], cells=count, captured=count)
        yield Beat(self.scene, STRESS)

    def _collect(self, side: Side, pits: Sequence[int]) -> Beats:
        """Move the pits' seeds to that side's store, without the fuss of a capture."""
        count = sum(self.scene.cells[pit] for pit in pits)
        yield Beat(self.scene, HOP)
        yield from self._gather(side, pits)
        self.add(self._layout.store[side], cells=count, gained=count)
        yield Beat(self.scene, HOP)

    def _gather(self, side: Side, pits: Sequence[int]) -> Beats:
        """Empty the pits one after another, and carry all their seeds to that side's store."""
        held = 0
        for pit, onward in zip(pits, [*pits[1:], self._layout.store[side]], strict=True):
            held += self.scene.cells[pit]
            self.add(pit, cells=-self.scene.cells[pit], gained=-self.scene.gained[pit])
            yield self.carry(side, held, pit, onward, CARRY if pit == pits[-1] else HOP)
