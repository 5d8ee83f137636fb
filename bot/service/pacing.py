"""Keeps long work, which goes in slices, from crowding out moves."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.service.repository import GameRepository, Transaction

LONGEST_REST = 0.1


@asynccontextmanager
async def writing_slice(repository: GameRepository) -> AsyncIterator[Transaction]:
    """A transaction, after which the writer is left to others for as long as it was held."""
    async with repository.writing() as tx:
        began = time.monotonic()
        yield tx
    await asyncio.sleep(min(time.monotonic() - began, LONGEST_REST))
