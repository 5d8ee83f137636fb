"""What the bot asks of its worker processes. This module is light: it never imports numba."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from bot import metrics
from bot.ai import compile_cache
from bot.ai.advice import Advice, Judgement, judge
from bot.ai.catalogue import (
    COMPILED_MODULES,
    ai_of,
    levels_for,
    load_module,
    load_search,
    table_for,
)
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.puzzles import Puzzle, make_puzzle
from bot.ai.teaching.lines import explained_advice
from bot.ai.workers.processes import SearchFailed, WorkerProcesses
from bot.ai.workers.queue import FairQueue, QueueFull, Requester
from bot.games.position import Line, Variant

log = logging.getLogger(__name__)

T = TypeVar("T")

TOLERATED_FAILURES = 3
LONGEST_JOB = 600.0
"""Seconds. Perfect from the usual start, with the smallest table on a busy host, must fit."""
TABLE_CHECKED_EVERY = 300.0
QUICKLY_BUILT_SEEDS = 16


class SearchPool:
    """Runs searches in worker processes, and builds each endgame table when one first needs it.

    A call raises `SearchFailed` if its worker dies or fails, or if the pool is closed.
    """

    def __init__(self, workers: int, search_config: SearchConfig) -> None:
        self._workers, self._config = workers, search_config
        self._processes = WorkerProcesses(workers, search_config.apply)
        self._queue = FairQueue(workers)
        self._failures_in_a_row = 0
        self._preparing = asyncio.Lock()
        self._tables: dict[str, tuple[float, asyncio.Task[None]]] = {}
        """For each table that has been wanted: when it was last checked, and by which task."""

    @property
    def waiting(self) -> int:
        return self._queue.depth

    @property
    def is_healthy(self) -> bool:
        return self._failures_in_a_row < TOLERATED_FAILURES

    def has_room(self, server: Hashable) -> bool:
        return self._queue.has_room(server)

    def get_ready(self, variant: Variant, level: Level) -> None:
        """Start a worker and load its search, because a game against the computer has begun."""
        self._want_table(variant, level)
        self._processes.warm(partial(load_search, variant, level), LONGEST_JOB)

    async def choose(self, line: Line, level: Level, seed: int, requester: Requester) -> str:
        """One move: an extra turn is another call. Raises `QueueFull` rather than wait too long."""
        self._want_table(line.variant, level)
        # No book covers other starts, and a search that was stopped would only be begun again.
        timed = level is not Level.PERFECT or line.start == line.variant.start
        async with self._queue.turn(requester):
            with metrics.SEARCH_SECONDS.time():
                return await self._run(partial(choose_move, line, level, seed), timed=timed)

    async def advise(self, line: Line, requester: Requester) -> Advice:
        job = partial(explained_advice, line, ai_of(line.variant).solver_nodes)
        return await self.in_background(job, requester, line.variant)

    async def judge(
        self, line: Line, nodes: int, requester: Requester, following: Judgement | None
    ) -> Judgement:
        # A review is stored for good, so it waits for the full table.
        if table := table_for(line.variant, levels_for(line.variant)[-1]):
            await asyncio.wait([self.build_table(table)])
        return await self.in_background(partial(judge, line, nodes, following), requester)

    async def make_puzzle(self, variant: Variant, day: int) -> Puzzle:
        requester = Requester("puzzles", (variant.id, day))
        return await self.in_background(partial(make_puzzle, variant, day), requester)

    async def in_background(
        self, job: Callable[[], T], requester: Requester, solving: Variant | None = None
    ) -> T:
        """Run any picklable job, behind live games. `solving` is a variant that it analyses."""
        async with self._queue.turn(requester, live=False):
            if solving:  # only now, so that the build queues behind this job
                self._want_table(solving, levels_for(solving)[-1])
            return await self._run(job)

    async def _run(self, job: Callable[[], T], *, timed: bool = True) -> T:
        try:
            result = await self._processes.run(job, LONGEST_JOB if timed else None)
        except SearchFailed:
            self._failures_in_a_row += 1
            metrics.SEARCH_FAILURES.inc()
            raise
        self._failures_in_a_row = 0
        return result

    async def compile_searches(self) -> None:
        """Compile every search unless that has been done, so that nobody's first game waits."""
        cache_dir = self._config.cache_dir
        if not await asyncio.to_thread(compile_cache.needs_filling, cache_dir):
            return
        log.info("Compiling the searches in %s", cache_dir)
        try:
            for module in COMPILED_MODULES:
                await self._prepare(partial(load_module, module))
        except QueueFull:
            log.info("The workers are busy, so each search will be compiled when it is first used")
        except SearchFailed:
            self._failures_in_a_row = TOLERATED_FAILURES
            log.exception("The computer player could not start")
        else:
            await asyncio.to_thread(compile_cache.mark_complete, cache_dir)
            log.info("The searches are ready")

    def build_table(self, table: str) -> asyncio.Task[None]:
        """Start building an endgame table, if it is missing or damaged. Nothing need wait."""
        checked_at, task = self._tables.get(table, (0.0, None))
        if task is None or (task.done() and time.monotonic() - checked_at > TABLE_CHECKED_EVERY):
            task = asyncio.create_task(self._build(table))
            self._tables[table] = time.monotonic(), task
        return task

    def _want_table(self, variant: Variant, level: Level) -> None:
        if table := table_for(variant, level):
            self.build_table(table)

    async def _build(self, table: str) -> None:
        config = self._config
        if await asyncio.to_thread(config.has_table, table):
            return
        log.info("Building the %s endgame table in %s", table, config.cache_dir)
        job = partial(config.prepare_table, table)
        try:
            if self._workers > 1 or config.endgame_seeds <= QUICKLY_BUILT_SEEDS:
                await self._prepare(job)
            else:
                await self._prepare_beside_the_worker(job)
            log.info("The %s endgame table is ready", table)
        except QueueFull:
            log.info("The workers are too busy to build a table just now")
        except SearchFailed as failure:
            log.warning(
                "The strongest level will be slow or weak: "
                "the %s endgame table could not be built in MANCALA_CACHE_DIR: %s",
                table,
                str(failure).strip().rpartition("\n")[2],
            )

    async def _prepare(self, job: Callable[[], None]) -> None:
        """Compile or build in one worker's place, which leaves the others to live games."""
        async with self._preparing, self._queue.turn(Requester(__name__), live=False):
            await self._processes.run_alone(job)

    async def _prepare_beside_the_worker(self, job: Callable[[], None]) -> None:
        """Build in an extra process, because live games can't spare the only worker that long."""
        async with self._preparing:
            builder = WorkerProcesses(1, self._config.apply)
            try:
                await builder.run(job)
            finally:
                await builder.close()

    async def close(self) -> None:
        """Stop the workers at once, even in the middle of a search."""
        building = [task for _, task in self._tables.values()]
        for task in building:
            task.cancel()
        await asyncio.gather(*building, return_exceptions=True)
        await self._processes.close()
