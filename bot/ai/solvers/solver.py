"""The protocol that every exact solver follows."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from bot.ai.engines.engine import Choice
from bot.games.position import Position

NODE_BUDGET = 3_000_000
"""What a perfect move should cost at most. Past it a solver takes longer; it never guesses."""


class Solver(Protocol):
    """Values positions exactly. It keeps its hash table, so related positions get cheaper."""

    @property
    def nodes(self) -> int:
        """How many positions it has searched in all."""

    def choose(self, position: Position, dice: Random) -> Choice:
        """A move of the best exact value, in an unfinished game."""

    def values(self, position: Position, nodes: int | None = None) -> dict[str, int] | None:
        """Each legal move's exact worth to the mover, or None if `nodes` were not enough.

        In Kalah that is the final difference between the stores. In Kihin it is 1 or -1.
        """

    def best_values(
        self, position: Position, nodes: int | None, including: Mapping[str, int | None]
    ) -> dict[str, int] | None:
        """As `values`, but it may leave out all except a best move and those in `including`.

        That maps each to its worth, if the caller knows it already.
        """
