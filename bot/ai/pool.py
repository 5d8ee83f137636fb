"""What the bot asks of its worker processes. This module is light: it never imports numba."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bot.ai.cache import use_cache
from bot.ai.crew import Crew, SearchFailed
from bot.ai.levels import Level
from bot.ai.player import WARMING_STEPS, choose_move, warm_step
from bot.games.position import Variant

__all__ = ["SearchFailed", "SearchPool"]


class SearchPool:
    """A call raises `SearchFailed` if its worker dies or fails, or if the pool is closed."""

    def __init__(self, workers: int, cache_dir: Path) -> None:
        self._crew = Crew(workers, set_up=partial(use_cache, cache_dir))

    async def choose(self, variant: Variant, moves: Sequence[str], level: Level, seed: int) -> str:
        """One move: an extra turn is another call. The same inputs give the same move."""
        return await self._crew.run(partial(choose_move, variant, tuple(moves), level, seed))

    async def warm(self) -> None:
        """Start every worker and compile or load the searches, so that the first move is quick."""
        # One step a job, so that a move that arrives meanwhile goes ahead of the other steps.
        for step in WARMING_STEPS:
            await self._crew.run_on_each(partial(warm_step, step))

    async def close(self) -> None:
        """Stop the workers at once, even in the middle of a search."""
        await self._crew.close()
