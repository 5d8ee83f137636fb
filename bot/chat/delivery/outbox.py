"""Sends every durable message: one that the database says must be shown, until it has been."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot import metrics
from bot.chat.platform import Outlet, Pressed, Reply, Undeliverable
from bot.chat.screen import Screen
from bot.service.people import Venue

log = logging.getLogger(__name__)

T = TypeVar("T")


class Subject(ABC, Generic[T]):
    """What some durable messages are about, such as one game in one channel."""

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


@dataclass(frozen=True, slots=True, eq=False)
class PressedMessage:
    """Editing through a press's reply spares the bot's rate limits, and needs no permission."""

    pressed: Pressed
    reply: Reply


class Outbox:
    def __init__(self, outlets: Mapping[str, Outlet]) -> None:
        self.outlets = outlets
        self._presses: dict[Hashable, list[PressedMessage]] = {}
        self._unsaved: dict[str, str] = {}

    async def deliver(self, subject: Subject[T]) -> None:
        """Until a platform is connected, its messages wait."""
        if subject.platform not in self.outlets:
            return
        async for item in subject.pending():
            try:
                await subject.write(item)
            except Undeliverable as failure:
                log.warning("Could not deliver %s: %s", subject.key, failure.obstacle)
                metrics.UNDELIVERED.labels(subject.platform, failure.obstacle).inc()
                await subject.failed(item, failure)

    async def post(
        self, venue: Venue, screen: Screen, key: str, save: Callable[[str], Awaitable[None]]
    ) -> None:
        """Post, then `save` the message's id. If saving fails, a retry doesn't post a copy."""
        if key not in self._unsaved:
            self._unsaved[key] = await self.outlets[venue.platform].post(venue, screen, key)
        await save(self._unsaved[key])
        del self._unsaved[key]

    @contextmanager
    def answering(self, key: Hashable, press: PressedMessage) -> Iterator[None]:
        """Meanwhile, the subject with this key can write through the press's reply."""
        presses = self._presses.setdefault(key, [])
        presses.append(press)
        try:
            yield
        finally:
            presses.remove(press)
            if not presses:
                del self._presses[key]

    def presses(self, key: Hashable) -> list[PressedMessage]:
        """Those being answered, newest first."""
        return self._presses.get(key, [])[::-1]
