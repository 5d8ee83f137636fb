"""What is shown of a two-row board: the counts, the side to move and the last turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.games.events import Captured, Sown, Swept
from bot.games.outcome import Outcome
from bot.games.position import Played, last_turn
from bot.games.rows import CELLS, NAMES, PITS, STORE, RowPosition
from bot.games.sides import Side

_NOTHING = (0,) * len(NAMES)
_ALL_PITS = frozenset((*PITS[Side.SOUTH], *PITS[Side.NORTH]))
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

    def __post_init__(self) -> None:
        for counts in (self.cells, self.gained, self.captured, self.lost):
            if len(counts) != len(NAMES) or min(counts) < 0 or max(counts) > _LARGEST_COUNT:
                raise ValueError(f"not a count for each cell: {counts}")
        if not _ALL_PITS.issuperset(self.lifted + self.choices):
            raise ValueError(f"not pits: {self.lifted + self.choices}")

    @classmethod
    def of(
        cls, position: RowPosition, recent: Sequence[Played], bottom: Side, outcome: Outcome | None
    ) -> Self:
        lifted: set[int] = set()
        gained: Counter[int] = Counter()
        captured: Counter[int] = Counter()
        turn = last_turn(tuple(recent))
        # A relay lifts and refills most pits, so only what it changed in all can be followed.
        relayed = any(len(played.all_of(Sown)) > 1 for played in turn)
        for played in recent[: -len(turn)]:
            captured[STORE[played.side]] += sum(each.count for each in played.all_of(Captured))
        for played in turn:
            lifted.update(CELLS[chosen.source] for chosen in played.all_of(Sown)[:1])
            for sown in played.all_of(Sown):
                source = CELLS[sown.source]
                gained[source] = gained[source] - len(sown.path) if relayed else 0
                gained.update(CELLS[name] for name in sown.path)
            for capture in played.all_of(Captured):
                captured |= Counter(CELLS[name] for name in capture.cells)
                captured[STORE[played.side]] += capture.count
            for swept in played.all_of(Swept):
                # The pits are bare now, and "+1" on a bare pit would puzzle people.
                gained = Counter({store: gained[store] for store in STORE.values()})
                gained.update({STORE[Side.SOUTH]: swept.south, STORE[Side.NORTH]: swept.north})
        return cls(
            cells=position.cells,
            turn=None if outcome else position.turn,
            bottom=bottom,
            winner=outcome.winner if outcome else None,
            lifted=tuple(sorted(lifted)),
            gained=tuple(max(gained[cell], 0) for cell in range(len(NAMES))),
            captured=tuple(captured[cell] for cell in range(len(NAMES))),
            lost=tuple(max(-gained[cell], 0) for cell in range(len(NAMES))),
        )

    def with_choices(self, moves: Sequence[str]) -> Self:
        return replace(self, choices=tuple(CELLS[move] for move in moves))

    def with_turn(self, turn: Side | None) -> Self:
        return replace(self, turn=turn)


def row(side: Side, bottom: Side) -> list[int]:
    """The pits of `side`, from left to right. Sowing runs rightwards along the bottom."""
    return sorted(PITS[side], reverse=side is not bottom)
