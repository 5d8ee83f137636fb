"""Background work, of which only one piece runs at a time for each key."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress

from cachetools import TTLCache

from bot.retry import Backoff, Cooldowns
from bot.service.refusals import DamagedGame
from bot.service.repository import Clock

log = logging.getLogger(__name__)

LONGEST_RETRY = 60.0

Work = Callable[[], Awaitable[object]]


class KeyedTasks:
    """Runs one task at a time for each key. Failed work backs off until a later round finds it."""

    def __init__(self, clock: Clock) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._wanted: set[Hashable] = set()
        self._failures = TTLCache[Hashable, int](math.inf, 3 * LONGEST_RETRY, clock)
        """Counted in memory, as the database may be what failed."""
        self._cooling = Cooldowns(clock)

    def start(self, key: Hashable, work: Work) -> asyncio.Task[None]:
        """Start the work. If it is running, it runs once more, as it may have missed a change."""
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key, work))
        return self._running[key]

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def is_backing_off(self, key: Hashable) -> bool:
        return key in self._cooling

    def is_free(self, key: Hashable) -> bool:
        return key not in self._running and not self.is_backing_off(key)

    async def _run(self, key: Hashable, work: Work) -> None:
        try:
            while key in self._wanted:
                self._wanted.discard(key)
                with suppress(DamagedGame):  # a job of its own sets it aside, and reports it
                    await work()
            if self._failures.pop(key, None):
                self._cooling.start(key, 0)
        except Exception:
            log.exception("Could not finish %s; it will be tried again", key)
            self._back_off(key)
        finally:
            self._wanted.discard(key)
            del self._running[key]

    def _back_off(self, key: Hashable) -> None:
        earlier = self._failures.get(key, 0)
        self._failures[key] = earlier + 1
        self._cooling.start(key, Backoff(1.0, LONGEST_RETRY).delay(earlier))

    async def finished(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def cancel(self) -> None:
        while tasks := list(self._running.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            # One that was cancelled before it began never got to remove itself.
            self._running = {k: task for k, task in self._running.items() if not task.done()}


async def wait_for_all(tasks: Iterable[asyncio.Task[None] | None]) -> None:
    """Wait for tasks without owning them: cancelling the request leaves them running."""
    if pending := [task for task in tasks if task]:
        await asyncio.wait(pending)
