"""Refuses requests that are too many, too long or made during shutdown, before any query."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TLRUCache

from bot.chat.platform import Request
from bot.language import N_
from bot.service.refusals import Refusal
from bot.service.repository import Clock

LONGEST_COMMAND = 500
"""Characters. The longest Intermedium path takes about 200."""

MOST_MOVES, MOST_OTHERS = 600, 300
"""Requests in flight, which bounds memory. Presses that move have a share of their own, so that no
backlog of reviews can keep them out. At most 400 of those are waiting for the computer."""
MOST_OTHERS_A_PERSON = 20

MINUTE = 60.0

Person = tuple[str, str]
"""A platform, and a user there."""


class Overloaded(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("I'm too busy just now, so nothing changed. Try again in a moment."))


class Admission:
    def __init__(self, clock: Clock, requests_a_minute: int) -> None:
        self._clock = clock
        self._allowance = requests_a_minute
        self._minutes = TLRUCache[Person, tuple[float, int]](
            math.inf, lambda _person, minute, _now: minute[0] + MINUTE, clock
        )
        """For each recent person, when their minute began and how much they have asked in it."""
        self._in_flight = self._others = 0
        self._others_by: Counter[Person] = Counter()
        self._idle = asyncio.Event()
        self._closing = False

    @property
    def is_full_of_moves(self) -> bool:
        return self._in_flight - self._others >= MOST_MOVES

    @contextmanager
    def admitting(self, request: Request, length: int, *, is_move: bool) -> Iterator[None]:
        if self._closing:
            raise Refusal("I'm restarting, so nothing changed. Try again in a moment.")
        person = request.venue.platform, request.account.user
        self._count(person)
        if length > LONGEST_COMMAND:
            raise Refusal(
                "That is too long. A command can have up to {most} characters.",
                most=LONGEST_COMMAND,
            )
        if not is_move and self._others_by[person] >= MOST_OTHERS_A_PERSON:
            raise Refusal("I'm still working on your earlier requests. Wait for those.")
        if self.is_full_of_moves if is_move else self._others >= MOST_OTHERS:
            raise Overloaded
        self._note(person, 1, is_move=is_move)
        try:
            yield
        finally:
            self._note(person, -1, is_move=is_move)
            if self._closing and not self._in_flight:
                self._idle.set()

    def _note(self, person: Person, change: int, *, is_move: bool) -> None:
        self._in_flight += change
        if not is_move:
            self._others += change
            self._others_by[person] += change
            if not self._others_by[person]:
                del self._others_by[person]

    def _count(self, person: Person) -> None:
        if not self._allowance:
            return
        now = self._clock()
        began, asked = self._minutes.get(person, (now, 0))
        if began > now:  # the clock has been put back
            began, asked = now, 0
        if asked >= self._allowance:
            raise Refusal(
                "That is over {most} commands and presses in a minute. Wait a little.",
                most=self._allowance,
            )
        self._minutes[person] = began, asked + 1

    async def close(self) -> None:
        """Refuse new requests, and wait for those in flight to finish."""
        self._closing = True
        if self._in_flight:
            await self._idle.wait()
