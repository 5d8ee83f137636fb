"""Sends the messages that the database says are due, such as boards and notices."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakSet

from cachetools import FIFOCache

from bot import metrics
from bot.chat.platform import (
    DeletingOutlet,
    DirectOutlet,
    Outlet,
    Postponed,
    Pressed,
    Reply,
    Request,
    RetiringOutlet,
    Undeliverable,
)
from bot.chat.screen import Screen
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue

log = logging.getLogger(__name__)

T = TypeVar("T")
PRESSES_KEPT = 1000


class Subject(ABC, Generic[T]):
    """Something whose messages the outbox keeps up to date, such as one game in one channel."""

    key: Hashable
    """Subjects with equal keys are never delivered at once, so an old state can't land last."""
    platform: str

    @abstractmethod
    def pending(self) -> AsyncIterator[T]:
        """Each write that is due, read from the database just before it is made."""

    @abstractmethod
    async def write(self, item: T) -> None:
        """Make the write through the outbox, and save that it was made."""

    @abstractmethod
    async def failed(self, item: T, failure: Undeliverable) -> None:
        """Save when to try again, or give up."""


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class PressedMessage:
    """A pressed message and its reply, whose edits need no permission and spare the rate limits."""

    pressed: Pressed
    reply: Reply


class Outbox:
    def __init__(self, outlets: Mapping[str, Outlet]) -> None:
        self.outlets = outlets
        self._presses: dict[Hashable, list[PressedMessage]] = {}
        self._requests: dict[Hashable, list[Request]] = {}
        self._kept = FIFOCache[Hashable, PressedMessage](PRESSES_KEPT)
        self._orphans: WeakSet[PressedMessage] = WeakSet()
        self._unsaved: dict[str, str] = {}
        self._posting: dict[str, asyncio.Event] = {}

    async def deliver(self, subject: Subject[T]) -> None:
        """Make the subject's due writes. They wait if its platform is not connected."""
        if subject.platform not in self.outlets:
            return
        async for item in subject.pending():
            try:
                await subject.write(item)
            except Postponed:
                return  # the scheduler's next round finds it again
            except Undeliverable as failure:
                is_routine = failure.obstacle is Obstacle.MESSAGE_GONE  # it is posted anew
                level = logging.INFO if is_routine else logging.WARNING
                log.log(level, "Could not deliver %s: %s", subject.key, failure.obstacle)
                metrics.UNDELIVERED.labels(subject.platform, failure.obstacle).inc()
                await subject.failed(item, failure)

    async def post(
        self,
        venue: Venue,
        screen: Screen,
        key: str,
        save: Callable[[str], Awaitable[None]],
        to: str | None = None,
    ) -> None:
        """Post, then `save` the message's id. If saving fails, a retry doesn't post a copy.

        `to` is a user to whom it goes as a direct message instead.
        """
        if key in self._posting:  # a match's second game has taken over a board in mid-post
            await self._posting[key].wait()
            return
        self._posting[key] = asyncio.Event()
        try:
            await self._post(venue, screen, key, to)
            await save(self._unsaved[key])
            del self._unsaved[key]
        finally:
            self._posting.pop(key).set()

    async def _post(self, venue: Venue, screen: Screen, key: str, to: str | None) -> None:
        if key not in self._unsaved:
            outlet = self.outlets[venue.platform]
            if to is None:
                self._unsaved[key] = await outlet.post(venue, screen, key)
            else:
                assert isinstance(outlet, DirectOutlet)
                self._unsaved[key] = await outlet.post_direct(venue, to, screen, key)

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        await self.outlets[venue.platform].edit(venue, message, screen)

    async def delete(self, venue: Venue, message: str, stub: Screen) -> None:
        """Delete a message, or edit it to `stub` if it has replies or can't be deleted."""
        outlet = self.outlets[venue.platform]
        try:
            if isinstance(outlet, RetiringOutlet):
                return await outlet.retire(venue, message, stub)
            if isinstance(outlet, DeletingOutlet):
                return await outlet.delete(venue, message)
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.BUSY:
                raise
            if failure.obstacle is Obstacle.MESSAGE_GONE:
                return None
        return await outlet.edit(venue, message, stub)

    def answering(self, key: Hashable, press: PressedMessage) -> AbstractContextManager[None]:
        """Within the block, let the subject with this key write through the press's reply."""
        return _listed(self._presses, key, press)

    def replying(self, key: Hashable, request: Request) -> AbstractContextManager[None]:
        """Within the block, let the subject with this key publish through the request's reply."""
        return _listed(self._requests, key, request)

    def presses(self, key: Hashable) -> list[PressedMessage]:
        """The subject's presses being answered whose messages still exist, newest first."""
        return [press for press in self._presses.get(key, [])[::-1] if press not in self._orphans]

    def note_removed(self, key: Hashable, message: str | None) -> None:
        """Record a message's removal, so that presses on it aren't taken for ones on a stray."""
        self._orphans |= {press for press in self.presses(key) if press.pressed.message == message}

    def requests(self, key: Hashable) -> list[Request]:
        """The subject's requests being replied to, newest first."""
        return self._requests.get(key, [])[::-1]

    def keep(self, key: Hashable, press: PressedMessage) -> None:
        """Keep a press after its request. Its reply can edit for some minutes, saving a post."""
        self._kept.pop(key, None)
        self._kept[key] = press

    def kept(self, key: Hashable) -> list[PressedMessage]:
        return [self._kept[key]] if key in self._kept else []


@contextmanager
def _listed(lists: dict[Hashable, list[T]], key: Hashable, item: T) -> Iterator[None]:
    items = lists.setdefault(key, [])
    items.append(item)
    try:
        yield
    finally:
        items.remove(item)
        if not items:
            del lists[key]
