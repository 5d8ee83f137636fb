"""Lets small writes that are waiting for the writer at the same time share one commit."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.service.shelf import Page, Shelf
from storage.errors import StorageError

Write = Callable[[Page], Awaitable[None]]


@dataclass(slots=True)
class _Batch:
    writes: list[Write]
    failure: str | None = "the commit was cancelled"
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Batcher:
    """They succeed or fail together, so use it only for writes that are safe to make again."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._open: _Batch | None = None

    async def save(self, write: Write) -> None:
        if (batch := self._open) is None:
            await self._commit(_Batch([write]))
            return
        batch.writes.append(write)
        await batch.over.wait()
        if batch.failure is not None:
            raise StorageError(batch.failure)

    async def _commit(self, batch: _Batch) -> None:
        self._open = batch
        try:
            async with self._shelf.writing() as page:
                self._open = None
                for write in batch.writes:
                    await write(page)
            batch.failure = None
        except Exception as error:
            batch.failure = str(error)
            raise
        finally:
            if self._open is batch:
                self._open = None
            batch.over.set()
