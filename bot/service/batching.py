"""Lets writes that are waiting for the writer at the same time share one commit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Generic, TypeVar

P = TypeVar("P")

LARGEST = 16
"""None is answered until all are saved, and other writes wait meanwhile."""


class Batcher(Generic[P]):
    def __init__(self, writing: Callable[[], AbstractAsyncContextManager[P]]) -> None:
        self._writing = writing
        self._joining: list[Callable[[P], Awaitable[None]]] = []
        self._saving: asyncio.Task[None] | None = None

    async def save(self, write: Callable[[P], Awaitable[None]]) -> None:
        """If any write in a batch raises, none is saved, and every caller gets that error.

        Cancelling a caller doesn't withdraw its write, and doesn't disturb the others.
        """
        if self._saving is None or len(self._joining) >= LARGEST:
            self._joining = []
            self._saving = asyncio.create_task(self._commit(self._joining))
        self._joining.append(write)
        await asyncio.shield(self._saving)

    async def _commit(self, writes: list[Callable[[P], Awaitable[None]]]) -> None:
        try:
            async with self._writing() as tx:
                self._close(writes)
                for write in writes:
                    await write(tx)
        finally:
            self._close(writes)

    def _close(self, writes: object) -> None:
        if self._joining is writes:
            self._joining, self._saving = [], None
