"""The real bot on a real SQLite file, with a clock that the test moves."""

import asyncio
import random
import sqlite3
from contextlib import AsyncExitStack, closing

from bot.ai.config import SearchConfig
from bot.ai.workers.processes import WorkerProcesses
from bot.assembly import open_bot
from bot.service.limits import Limits

MINUTE, HOUR, DAY = 60, 3600, 86400
TABLE_SEEDS = 14
START = 1_800_000_000.0


class LastingWorker(WorkerProcesses):
    """A real worker that outlives each bot, which saves every test a second or two of loading."""

    async def close(self):
        pass

    def stop(self):
        asyncio.run(super().close())


class Rig:
    def __init__(self, database, cache_dir, worker=None):
        self.worker = worker
        self.database = database
        self.cache_dir = cache_dir
        self.now = START
        self.dice = random.Random(1)
        self.limits = Limits(requests_a_minute=0)  # the clock stands still unless it is moved
        self._stack = AsyncExitStack()

    async def start(self):
        opening = open_bot(
            self.database,
            SearchConfig(self.cache_dir, TABLE_SEEDS),
            1,
            lambda: self.now,
            self.dice,
            self.limits,
        )
        bot = await self._stack.enter_async_context(opening)
        if self.worker:
            await bot.pool._processes.close()
            bot.pool._processes = self.worker
        self.bot = bot
        self.chat, self.service, self.pool = bot.chat, bot.service, bot.pool

    async def stop(self):
        await self._stack.aclose()

    async def pass_time(self, seconds):
        self.now += seconds
        await self.chat.scheduler.catch_up()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, values).fetchall()
