"""What is shown of a two-row board: the counts, the side to move and the last turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.games.events import Captured, Collected, Sown, Swept
from bot.games.outcome import Outcome
from bot.games.position import Played, last_turn
from bot.games.rows import LAYOUTS, SIX, Layout, RowPosition, layout_of
from bot.games.sides import Side
from bot.games.sowing.rules import Sowing

_NOTHING = (0,) * len(SIX.names)
_LARGEST_COUNT = 999


@dataclass(frozen=True, slots=True)
class RowScene:
    """A two-row board, with its cells numbered as in `bot.games.rows`.

    Packed scenes live on in old messages, so a field is never renamed or given a new meaning,
    and a new one needs a default.
    """

    cells: tuple[int, ...]
    turn: Side | None
    bottom: Side = Side.SOUTH
    winner: Side | None = None
    lifted: tuple[int, ...] = ()
    """The pits played in the last turn, in ascending order."""
    gained: tuple[int, ...] = _NOTHING
    """For each cell, the seeds that the last turn sowed or swept into it and did not lift again."""
    captured: tuple[int, ...] = _NOTHING
    """The seeds that each store captured in the last turn, and 1 for a pit that gave any up."""
    kind: Literal["rows"] = "rows"
    lost: tuple[int, ...] = _NOTHING
    """After a relay, how many fewer seeds each pit holds. `gained` is then how many more."""
    choices: tuple[int, ...] = ()
    """The pit of the best move, and perhaps that of a worse one, to be marked."""
    tuzdyks: tuple[int, ...] = ()
    is_race: bool = False
    """The stores are goals, which belong to nobody and aren't counted."""

    def __post_init__(self) -> None:
        sizes = {len(layout.names) for layout in LAYOUTS.values()} & {len(self.cells)}
        for counts in (self.cells, self.gained, self.captured, self.lost):
            if len(counts) not in sizes or min(counts) < 0 or max(counts) > _LARGEST_COUNT:
                raise ValueError(f"not a count for each cell: {counts}")
        if not all(map(self.layout.is_pit, pits := self.lifted + self.choices + self.tuzdyks)):
            raise ValueError(f"not pits: {pits}")

    @property
    def layout(self) -> Layout:
        return layout_of(self.cells)

    @classmethod
    def of(
        cls, position: RowPosition, recent: Sequence[Played], bottom: Side, outcome: Outcome | None
    ) -> Self:
        layout = position.layout
        numbers, store, cells = layout.cells, layout.store, range(len(position.cells))
        lifted: set[int] = set()
        gained: Counter[int] = Counter()
        captured: Counter[int] = Counter()
        turn = last_turn(tuple(recent))
        # A relay lifts and refills most pits, so only what it changed in all can be followed.
        relayed = any(len(played.all_of(Sown)) > 1 for played in turn)
        for played in recent[: -len(turn)]:
            captured[store[played.side]] += sum(each.count for each in played.all_of(Captured))
        for played in turn:
            lifted.update(numbers[chosen.source] for chosen in played.all_of(Sown)[:1])
            for sown in played.all_of(Sown):
                source = numbers[sown.source]
                gained[source] = gained[source] - len(sown.path) if relayed else 0
                gained.update(numbers[name] for name in sown.path)
            for collected in played.all_of(Collected):
                gained[store[layout.owner(numbers[collected.tuzdyk]).opponent]] += collected.seeds
            for capture in played.all_of(Captured):
                captured |= Counter(numbers[name] for name in capture.cells)
                captured[store[played.side]] += capture.count
            for swept in played.all_of(Swept):
                # The pits are bare now, and "+1" on a bare pit would puzzle people.
                gained = Counter({cell: gained[cell] for cell in store.values()})
                gained.update({store[Side.SOUTH]: swept.south, store[Side.NORTH]: swept.north})
        return cls(
            cells=position.cells,
            turn=None if outcome else position.turn,
            bottom=bottom,
            winner=outcome.winner if outcome else None,
            lifted=tuple(sorted(lifted)),
            gained=tuple(max(gained[cell], 0) for cell in cells),
            captured=tuple(captured[cell] for cell in cells),
            lost=tuple(max(-gained[cell], 0) for cell in cells),
            tuzdyks=position.tuzdyks if isinstance(position, Sowing) else (),
            is_race=not position.is_won_on_score,
        )

    def with_choices(self, moves: Sequence[str]) -> Self:
        return replace(self, choices=tuple(self.layout.cells[move] for move in moves))

    def with_turn(self, turn: Side | None) -> Self:
        return replace(self, turn=turn)


def row(layout: Layout, side: Side, bottom: Side) -> list[int]:
    """The pits of `side`, from left to right. Sowing runs rightwards along the bottom."""
    return sorted(layout.pits[side], reverse=side is not bottom)
