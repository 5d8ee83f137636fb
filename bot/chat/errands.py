"""Background work, of which only one piece runs at a time for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from bot.service.shelf import Clock

log = logging.getLogger(__name__)

LONGEST_SETBACK = 60.0

Errand = Callable[[], Awaitable[None]]


class Errands:
    """An errand looks in the database for what to do, so one that fails is found again later."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._wanted: set[Hashable] = set()
        self._setbacks: dict[Hashable, tuple[float, float]] = {}
        """The last pause, and its end. They are kept here as the database may be what failed."""

    def start(self, key: Hashable, errand: Errand) -> asyncio.Task[None]:
        """If it is running already it goes round once more, as it may have looked too early."""
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key, errand))
        return self._running[key]

    def is_free(self, key: Hashable) -> bool:
        """Neither running, nor resting after a failure."""
        return key not in self._running and self._setbacks.get(key, (0, 0))[1] <= self._clock()

    async def _run(self, key: Hashable, errand: Errand) -> None:
        try:
            while key in self._wanted:
                self._wanted.discard(key)
                await errand()
            self._setbacks.pop(key, None)
        except Exception:
            log.exception("Could not finish %s; it will be tried again", key)
            self._set_back(key)
        finally:
            self._wanted.discard(key)
            del self._running[key]

    def _set_back(self, key: Hashable) -> None:
        now = self._clock()
        pause = min(2 * self._setbacks.get(key, (0.5, 0))[0], LONGEST_SETBACK)
        recent = ((k, v) for k, v in self._setbacks.items() if v[1] > now - 2 * LONGEST_SETBACK)
        self._setbacks = {**dict(recent), key: (pause, now + pause)}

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
