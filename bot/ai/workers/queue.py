"""Decides whose search runs next, so that one busy person or server can't starve the others."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass

DEEPEST = 400
DEEPEST_FOR_A_SERVER = 50
BACKGROUND_JOBS_A_PERSON = 3
"""Their live turns need no such limit, as they can have only so many games."""


class QueueFull(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Requester:
    """On whose behalf a search is run."""

    server: Hashable = None
    person: Hashable = None


class _Lane:
    """A queue that is round-robin over servers, and over the people within each."""

    def __init__(self, places: int) -> None:
        self._waiting: dict[Hashable, dict[Hashable, deque[asyncio.Future[None]]]] = {}
        self.free = places
        self.depth = 0

    def has_room(self, server: Hashable) -> bool:
        own = sum(map(len, self._waiting.get(server, {}).values()))
        return self.depth < DEEPEST and own < DEEPEST_FOR_A_SERVER

    def waiting_for(self, requester: Requester) -> int:
        return len(self._waiting.get(requester.server, {}).get(requester.person, ()))

    def join(self, requester: Requester) -> asyncio.Future[None]:
        if not self.has_room(requester.server):
            raise QueueFull
        granted = asyncio.get_running_loop().create_future()
        people = self._waiting.setdefault(requester.server, {})
        people.setdefault(requester.person, deque()).append(granted)
        self.depth += 1
        return granted

    def take(self) -> asyncio.Future[None]:
        """The first in line, whose server and person then go to the back."""
        server = next(iter(self._waiting))
        people = self._waiting.pop(server)
        person = next(iter(people))
        line = people.pop(person)
        granted = line.popleft()
        if line:
            people[person] = line
        if people:
            self._waiting[server] = people
        self.depth -= 1
        return granted


class FairQueue:
    """Live games go first. Other work never takes the last worker, unless there is only one."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._live, self._background = _Lane(places), _Lane(max(1, places - 1))

    @property
    def depth(self) -> int:
        return self._live.depth + self._background.depth

    def has_room(self, server: Hashable) -> bool:
        return self._live.has_room(server)

    @asynccontextmanager
    async def turn(self, requester: Requester, *, live: bool = True) -> AsyncIterator[None]:
        lane = self._live if live else self._background
        if not live and lane.waiting_for(requester) >= BACKGROUND_JOBS_A_PERSON:
            raise QueueFull
        granted = lane.join(requester)
        self._grant_next()
        try:
            await granted
            yield
        finally:
            # One that was cancelled while it waited holds no worker, and is skipped in its turn.
            if granted.done() and not granted.cancelled():
                self._free += 1
                lane.free += 1
                self._grant_next()

    def _grant_next(self) -> None:
        for lane in (self._live, self._background):
            while self._free and lane.free and lane.depth:
                if not (granted := lane.take()).cancelled():
                    self._free -= 1
                    lane.free -= 1
                    granted.set_result(None)
