"""Opens the database and the worker pool, and builds the bot on them."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.ai.config import SearchConfig
from bot.ai.workers.pool import SearchPool
from bot.chat.chat import Chat
from bot.service.limits import Limits
from bot.service.repository import Clock
from bot.service.service import Service
from storage.database import Database, open_database


@dataclass(frozen=True, slots=True)
class Bot:
    chat: Chat
    service: Service
    pool: SearchPool
    database: Database


@asynccontextmanager
async def open_bot(
    database: Path,
    search_config: SearchConfig,
    workers: int,
    clock: Clock = time.time,
    dice: random.Random | None = None,
    limits: Limits | None = None,
) -> AsyncIterator[Bot]:
    async with open_database(database) as opened:
        pool = SearchPool(workers, search_config)
        service = Service(opened, pool, clock, dice or random.SystemRandom(), limits or Limits())
        chat = Chat(service)
        try:
            yield Bot(chat, service, pool, opened)
        finally:
            await chat.scheduler.tasks.cancel()
            await service.puzzle_stock.close()
            await pool.close()
