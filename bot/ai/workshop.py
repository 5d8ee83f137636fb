"""What a searching process needs to know of the settings, and the solvers built on that."""

import importlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.ai.cache import use_cache
from bot.ai.solvers import endgame
from bot.ai.solvers.solver import Solver


@dataclass(frozen=True, slots=True)
class Workshop:
    cache_dir: Path
    endgame_seeds: int = endgame.DEFAULT_SEEDS

    def open(self) -> None:
        """Call this in a process before it searches."""
        global _current  # noqa: PLW0603 - jobs arrive without settings
        use_cache(self.cache_dir)
        _current = self

    def has_endgames(self) -> bool:
        return endgame.is_ready(self.cache_dir, self.endgame_seeds)


_current: Workshop | None = None


def solver_for(game: str) -> Solver:
    """One for the life of the process, so that its hash table is allocated once."""
    assert _current is not None, "no workshop is open"
    return _solver(game, _current)


@cache
def _solver(game: str, workshop: Workshop) -> Solver:
    module = importlib.import_module(f"bot.ai.solvers.{game}")  # importing compiles it
    solver: Solver = (
        module.KalahSolver(workshop.cache_dir, workshop.endgame_seeds)
        if game == "kalah"
        else module.KihinSolver()
    )
    return solver
