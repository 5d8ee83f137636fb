"""The protocol that every game's computer player follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from bot.ai.levels import Level
from bot.games.position import Position

SURE_WIN = 99.0
"""The estimate for a forced win, in a game that is not won on a count."""


@dataclass(frozen=True, slots=True)
class Choice:
    move: str
    nodes: int
    """How many positions were looked at."""


class Engine(Protocol):
    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        """A move in an unfinished game. It depends on nothing but the arguments."""

    def best_of(self, position: Position, moves: Sequence[str] = ()) -> str:
        """Its strongest choice among `moves`, or all, by a search short enough to repeat often."""

    def estimate(self, position: Position, including: Sequence[str] = ()) -> dict[str, float]:
        """A guess at the mover's final lead after each move, in seeds or pieces.

        A game with too many moves weighs only its likeliest, and those in `including`.
        """
