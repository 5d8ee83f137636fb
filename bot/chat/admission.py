"""Refuses requests that are too many, too long or made during shutdown, before any query."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.input_errors import Closing, Overloaded, TooFast, TooLong
from bot.chat.platform import Request
from bot.service.repository import Clock

LONGEST_COMMAND = 500
"""Characters. The longest Intermedium path takes about 200."""

MOST_IN_FLIGHT = 600
"""It bounds memory and the wait for a board. Up to 400 of them may be waiting for the computer."""

MINUTE = 60.0


class Admission:
    def __init__(self, clock: Clock, requests_a_minute: int) -> None:
        self._clock = clock
        self._allowance = requests_a_minute
        self._minutes: OrderedDict[tuple[str, str], tuple[float, int]] = OrderedDict()
        """For each recent person, when their minute began and how much they have asked in it."""
        self._in_flight = 0
        self._idle = asyncio.Event()
        self._closing = False

    @contextmanager
    def admitting(self, request: Request, length: int) -> Iterator[None]:
        if self._closing:
            raise Closing
        if self._in_flight >= MOST_IN_FLIGHT:
            raise Overloaded
        self._count(request)
        if length > LONGEST_COMMAND:
            raise TooLong(LONGEST_COMMAND)
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            if self._closing and not self._in_flight:
                self._idle.set()

    def _count(self, request: Request) -> None:
        if not self._allowance:
            return
        now, person = self._clock(), (request.venue.platform, request.account.user)
        # A minute that began in the future is over too, as the clock has been put back.
        while self._minutes and not 0 <= now - next(iter(self._minutes.values()))[0] < MINUTE:
            self._minutes.popitem(last=False)
        began, asked = self._minutes.get(person, (now, 0))
        if asked >= self._allowance:
            raise TooFast(self._allowance)
        self._minutes[person] = began, asked + 1

    async def close(self) -> None:
        """Refuse new requests, and wait for those in flight to finish."""
        self._closing = True
        if self._in_flight:
            await self._idle.wait()
