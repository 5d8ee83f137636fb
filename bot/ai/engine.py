"""The protocol that every game's computer player follows."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from bot.ai.levels import Level
from bot.games.position import Position


@dataclass(frozen=True, slots=True)
class Choice:
    move: str
    nodes: int
    """How many positions were looked at."""


class Engine(Protocol):
    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        """A move in an unfinished game. It depends on nothing but the arguments."""
