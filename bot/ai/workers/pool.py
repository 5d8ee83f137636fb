"""What the bot asks of its worker processes. This module is light: it never imports numba."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from bot import metrics
from bot.ai.advice import Advice, Verdict, judge
from bot.ai.catalogue import WARMING_STEPS, ai_of, levels_for, needs_endgames, warm_step
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.puzzles import Puzzle, make_puzzle
from bot.ai.teaching.lines import explained_advice
from bot.ai.workers.processes import SearchFailed, WorkerProcesses
from bot.ai.workers.queue import FairQueue, QueueFull, Requester
from bot.games.position import Line, Variant

__all__ = ["SearchFailed", "SearchPool"]

log = logging.getLogger(__name__)

T = TypeVar("T")

TOLERATED_FAILURES = 3
LONGEST_JOB = 600.0
"""Seconds. Perfect from the usual start, with the smallest table on a busy host, must fit."""
TABLE_CHECKED_EVERY = 300.0
QUICKLY_BUILT_SEEDS = 16
_TABLES = "endgame tables"


class SearchPool:
    """A call raises `SearchFailed` if its worker dies or fails, or if the pool is closed."""

    def __init__(self, workers: int, search_config: SearchConfig) -> None:
        self._workers, self._config = workers, search_config
        self._processes = WorkerProcesses(workers, search_config.apply, LONGEST_JOB)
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
        self, line: Line, level: Level, seed: int, requester: Requester | None = None
    ) -> str:
        """One move: an extra turn is another call. Raises `QueueFull` rather than wait too long."""
        if needs_endgames(line.variant, level):
            self.build_endgames()
        # No book covers other starts, and a search that was stopped would only be begun again.
        timed = level is not Level.PERFECT or line.start == line.variant.start
        async with self._queue.turn(requester or Requester()):
            with metrics.SEARCH_SECONDS.time():
                return await self._run(partial(choose_move, line, level, seed), timed=timed)

    async def advise(self, line: Line, requester: Requester) -> Advice:
        job = partial(explained_advice, line, ai_of(line.variant).solver_nodes)
        return await self.in_background(job, requester, line.variant)

    async def judge(
        self, line: Line, nodes: int, requester: Requester, following: Verdict | None = None
    ) -> Verdict:
        job = partial(judge, line, nodes, following)
        return await self.in_background(job, requester, line.variant)

    async def make_puzzle(self, variant: Variant, day: int) -> Puzzle:
        requester = Requester("puzzles", (variant.id, day))
        return await self.in_background(partial(make_puzzle, variant, day), requester)

    async def in_background(
        self, job: Callable[[], T], requester: Requester, solving: Variant | None = None
    ) -> T:
        """Run any picklable job, behind live games."""
        if solving and needs_endgames(solving, levels_for(solving)[-1]):
            self.build_endgames()
        async with self._queue.turn(requester, live=False):
            return await self._run(job)

    async def _run(self, job: Callable[[], T], *, timed: bool = True) -> T:
        try:
            result = await self._processes.run(job, timed=timed)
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
            steps = [partial(warm_step, step) for step in WARMING_STEPS]
            renewed = [await self._processes.run_and_renew(step) for step in steps]
            for step in steps if any(renewed) else ():
                await self._processes.run_on_each(step)
            log.info("The searches are ready")
        except SearchFailed:
            self._failures_in_a_row = TOLERATED_FAILURES
            raise

    def build_endgames(self) -> asyncio.Task[None]:
        """Build missing or damaged tables, behind live games. Small ones stand in meanwhile."""
        is_stale = time.monotonic() - self._table_checked_at > TABLE_CHECKED_EVERY
        if self._building is None or (self._building.done() and is_stale):
            self._table_checked_at = time.monotonic()
            self._building = asyncio.create_task(self._build())
        return self._building

    async def _build(self) -> None:
        config = self._config
        if await asyncio.to_thread(config.has_endgames):
            return
        log.info("Building the endgame tables in %s", config.cache_dir)
        try:
            for game in config.tables:
                await self._build_table(game)
            log.info("The endgame tables are ready")
        except QueueFull:
            log.info("The workers are too busy to build a table just now")
        except SearchFailed as failure:
            cause = str(failure).strip().rpartition("\n")[2]
            log.warning(
                "Perfect will be slow, and Master weaker: "
                "no table could be built in MANCALA_CACHE_DIR: %s",
                cause,
            )

    async def _build_table(self, game: str) -> None:
        """Another process takes 170 MB, so there is one only if live games would wait long."""
        job = partial(self._config.prepare_table, game)
        if self._workers > 1 or self._config.endgame_seeds <= QUICKLY_BUILT_SEEDS:
            async with self._queue.turn(Requester(_TABLES), live=False):
                await self._processes.run(job, timed=False)
            return
        builder = WorkerProcesses(1, set_up=self._config.apply)
        try:
            await builder.run(job)
        finally:
            await builder.close()

    async def close(self) -> None:
        """Stop the workers at once, even in the middle of a search."""
        if self._building:
            self._building.cancel()
            await asyncio.wait([self._building])
        await self._processes.close()
