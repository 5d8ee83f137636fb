"""Background work, of which only one piece runs at a time for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

log = logging.getLogger(__name__)


class Errands:
    """An errand looks in the database for what to do, so one that fails is found again later."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._wanted: set[Hashable] = set()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def start(self, key: Hashable, errand: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        """If it is running already it goes round once more, as it may have looked too early."""
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key, errand))
        return self._running[key]

    async def _run(self, key: Hashable, errand: Callable[[], Awaitable[None]]) -> None:
        try:
            while key in self._wanted:
                self._wanted.discard(key)
                await errand()
        except Exception:
            log.exception("Could not finish %s; it will be tried again", key)
        finally:
            self._wanted.discard(key)
            del self._running[key]

    async def finished(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def cancel(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
