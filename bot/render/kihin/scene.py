"""What is shown of Kihin: a two-row board, its gap, and the cups last moved and compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.games.events import Compared
from bot.games.kihin import Kihin
from bot.games.outcome import Outcome
from bot.games.position import Played
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.rows.scene import RowScene


@dataclass(frozen=True, slots=True)
class KihinScene:
    """Kihin's board. As in `RowScene`, a field is never renamed or given a new meaning."""

    rows: RowScene
    """`lifted` is where the moved cup stands. `captured` is the surplus, in its cup and store."""
    gap: int | None
    """The hollow with no cup, which the moved cup has just left. None until it is chosen."""
    compared: tuple[int, ...] = ()
    kind: Literal["cups"] = "cups"
    in_the_air: int | None = None
    """In an animation, the hollow whose cup is on its way to the gap."""

    def __post_init__(self) -> None:
        hollows = {*SIX.pits[Side.SOUTH], *SIX.pits[Side.NORTH]}
        if not {*hollows, None}.issuperset((self.gap, self.in_the_air, *self.compared)):
            raise ValueError(f"not hollows: {self.gap}, {self.compared}")
        if self.compared and self.compared[1:] != (SIX.facing(self.compared[0]),):
            raise ValueError(f"not facing cups: {self.compared}")

    @classmethod
    def of(
        cls, position: Kihin, recent: Sequence[Played], bottom: Side, outcome: Outcome | None
    ) -> Self:
        rows = RowScene.of(position, recent[-1:], bottom, outcome)
        harvest = [0] * len(SIX.names)
        compared: tuple[int, ...] = ()
        for comparison in (each for played in recent for each in played.all_of(Compared)):
            if comparison.harvester:
                harvest[SIX.store[comparison.harvester]] += comparison.surplus
        for comparison in recent[-1].all_of(Compared) if recent else ():
            compared = tuple(SIX.cells[cup] for cup in comparison.cups)
            for cup in compared:
                harvest[cup] = comparison.surplus * (SIX.owner(cup) is comparison.harvester)
        return cls(replace(rows, captured=tuple(harvest)), position.gap, compared)

    @property
    def turn(self) -> Side | None:
        return self.rows.turn

    @property
    def bottom(self) -> Side:
        return self.rows.bottom

    def with_choices(self, moves: Sequence[str]) -> Self:
        return replace(self, rows=self.rows.with_choices(moves))

    def with_turn(self, turn: Side | None) -> Self:
        return replace(self, rows=self.rows.with_turn(turn))

    def is_undecided(self, hollow: int) -> bool:
        return self.gap is None and SIX.owner(hollow) is Side.SOUTH

    def is_on_offer(self, hollow: int) -> bool:
        """Whether the side to move may pick it."""
        if self.rows.turn is not SIX.owner(hollow).opponent:
            return False
        return self.is_undecided(hollow) or self.rows.cells[hollow] > 0

    def cut(self, cup: int) -> str:
        """What the comparison did to this cup, in signs: "-4", "=" or nothing."""
        if self.rows.captured[cup]:
            return f"-{self.rows.captured[cup]}"
        return "=" if cup in self.compared and not self.rows.captured[SIX.facing(cup)] else ""
