"""Lists the features, and builds the bot from them on a database and a pool of workers."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.ai.config import SearchConfig
from bot.ai.workers.pool import SearchPool
from bot.chat.chat import Chat
from bot.chat.feature import Features
from bot.features.account import feature as account
from bot.features.ladder import feature as ladder
from bot.features.learn import feature as learn
from bot.features.menu import feature as menu
from bot.features.menu.home import home_of
from bot.features.menu.panel import greeting
from bot.features.moderation import feature as moderation
from bot.features.play import feature as play
from bot.features.tournaments import feature as tournaments
from bot.service.limits import Limits
from bot.service.repository import Clock
from bot.service.service import Service
from storage.database import Database, open_database

_FEATURES = (
    play.FEATURE,
    learn.FEATURE,
    ladder.FEATURE,
    tournaments.FEATURE,
    moderation.FEATURE,
    menu.FEATURE,
)
FEATURES = Features((*_FEATURES, account.feature(_FEATURES)), play.GAME_SCREENS, home_of, greeting)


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
        dice, limits = dice or random.SystemRandom(), limits or Limits()
        service = Service(opened, pool, clock, dice, limits, FEATURES.listeners)
        chat = Chat(service, FEATURES)
        try:
            yield Bot(chat, service, pool, opened)
        finally:
            await chat.scheduler.tasks.cancel()
            await service.on_closing.aclose()
            await pool.close()
