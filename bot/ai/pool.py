"""What the bot asks of its worker processes. This module is light: it never imports numba."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from bot import metrics
from bot.ai.advice import Advice, Verdict, advise, judge
from bot.ai.crew import Crew, SearchFailed
from bot.ai.levels import Level, needs_endgames
from bot.ai.player import WARMING_STEPS, choose_move, warm_step
from bot.ai.puzzles import Puzzle, make_puzzle
from bot.ai.queue import Claim, FairQueue
from bot.ai.solvers import endgame
from bot.ai.workshop import Workshop
from bot.games.position import Variant

__all__ = ["SearchFailed", "SearchPool"]

log = logging.getLogger(__name__)

T = TypeVar("T")

TOLERATED_FAILURES = 3
LONGEST_JOB = 600.0
"""Seconds. Perfect with the smallest table, on a slow and busy host, must fit well within it."""
TABLE_CHECKED_EVERY = 300.0


class SearchPool:
    """A call raises `SearchFailed` if its worker dies or fails, or if the pool is closed."""

    def __init__(self, workers: int, workshop: Workshop) -> None:
        self._workshop = workshop
        self._crew = Crew(workers, workshop.open, LONGEST_JOB)
        self._queue = FairQueue(workers)
        self._failures_in_a_row = 0
        self._table_checked_at = 0.0
        self._building: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return self._queue.depth

    @property
    def is_healthy(self) -> bool:
        return self._failures_in_a_row < TOLERATED_FAILURES

    def has_room(self, server: Hashable) -> bool:
        return self._queue.has_room(server)

    async def choose(
        self,
        variant: Variant,
        moves: Sequence[str],
        level: Level,
        seed: int,
        claim: Claim | None = None,
    ) -> str:
        """One move: an extra turn is another call. Raises `QueueFull` rather than wait too long."""
        if needs_endgames(variant, level):
            self.build_endgames()
        async with self._queue.turn(claim or Claim()):
            with metrics.SEARCH_SECONDS.time():
                return await self._run(partial(choose_move, variant, tuple(moves), level, seed))

    async def advise(self, variant: Variant, moves: Sequence[str], claim: Claim) -> Advice:
        return await self.in_spare_time(partial(advise, variant, tuple(moves)), claim, variant)

    async def judge(
        self, variant: Variant, moves: Sequence[str], nodes: int, claim: Claim
    ) -> Verdict:
        return await self.in_spare_time(
            partial(judge, variant, tuple(moves), nodes), claim, variant
        )

    async def make_puzzle(self, variant: Variant, day: int) -> Puzzle:
        return await self.in_spare_time(partial(make_puzzle, variant, day), Claim())

    async def in_spare_time(
        self, job: Callable[[], T], claim: Claim, solving: Variant | None = None
    ) -> T:
        """Run any picklable job, behind live games."""
        if solving and needs_endgames(solving, Level.PERFECT):
            self.build_endgames()
        async with self._queue.turn(claim, live=False):
            return await self._run(job)

    async def _run(self, job: Callable[[], T]) -> T:
        try:
            result = await self._crew.run(job)
        except SearchFailed:
            self._failures_in_a_row += 1
            metrics.SEARCH_FAILURES.inc()
            raise
        self._failures_in_a_row = 0
        return result

    async def warm(self) -> None:
        """Start every worker and compile or load the searches, so that the first move is quick."""
        # One step a job, so that a move that arrives meanwhile goes ahead of the other steps.
        try:
            for step in WARMING_STEPS:
                await self._crew.run_on_each(partial(warm_step, step))
        except SearchFailed:
            self._failures_in_a_row = TOLERATED_FAILURES
            raise

    def build_endgames(self) -> asyncio.Task[None]:
        """If it is missing or damaged, in a process of its own. Play is exact meanwhile."""
        is_stale = time.monotonic() - self._table_checked_at > TABLE_CHECKED_EVERY
        if self._building is None or (self._building.done() and is_stale):
            self._table_checked_at = time.monotonic()
            self._building = asyncio.create_task(self._build())
        return self._building

    async def _build(self) -> None:
        workshop = self._workshop
        if await asyncio.to_thread(workshop.has_endgames):
            return
        log.info("Building the endgame table in %s", workshop.cache_dir)
        builder = Crew(1, set_up=workshop.open)
        try:
            await builder.run(partial(endgame.prepare, workshop.cache_dir, workshop.endgame_seeds))
            log.info("The endgame table is ready")
        except SearchFailed as failure:
            cause = str(failure).strip().rpartition("\n")[2]
            log.warning(
                "Perfect will be slow: no table could be built in MANCALA_CACHE_DIR: %s", cause
            )
        finally:
            await builder.close()

    async def close(self) -> None:
        """Stop the workers at once, even in the middle of a search."""
        if self._building:
            self._building.cancel()
            await asyncio.wait([self._building])
        await self._crew.close()
