"""What is shown of a game's review: who stood better after each move."""

from dataclasses import dataclass
from typing import Literal

from bot.games.outcome import LAST_MOVE
from bot.render import balance_picture, balance_text
from bot.render.text import TextBoard

WINNING = 100
MOST_MARKED = 3


@dataclass(frozen=True, slots=True)
class BalanceScene:
    """Its fields are as permanent as a `RowScene`'s."""

    values: tuple[int, ...]
    """After 0, 1, 2… moves, from -100 (North is winning) to 100 (South is)."""
    exact: tuple[bool, ...]
    """For each value, whether it was proved rather than estimated."""
    marked: tuple[int, ...] = ()
    """Move numbers, flagged 1, 2 and 3 in this order."""
    kind: Literal["balance"] = "balance"

    def __post_init__(self) -> None:
        if not 1 <= len(self.values) <= LAST_MOVE + 1 or len(self.exact) != len(self.values):
            raise ValueError(f"can't chart {len(self.values)} values, {len(self.exact)} judged")
        if max(map(abs, self.values)) > WINNING:
            raise ValueError(f"not all within {WINNING} of level: {self.values}")
        if len(self.marked) > MOST_MARKED or not all(0 <= n <= self.moves for n in self.marked):
            raise ValueError(f"can't flag moves {self.marked}")

    @property
    def moves(self) -> int:
        return len(self.values) - 1

    def lead(self, move: int) -> float:
        """South's, from -1 to 1."""
        return self.values[move] / WINNING

    def png(self) -> bytes:
        return balance_picture.draw(self)

    def text(self) -> TextBoard:
        return balance_text.write(self)
