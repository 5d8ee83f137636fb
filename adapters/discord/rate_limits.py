"""Keeps to the limit that Discord reports for each route, and waits only when it is used up."""

import asyncio
from contextlib import suppress

import discord
from discord.http import Ratelimit


class Bucket(Ratelimit):
    """Replaces two habits of discord.py's own.

    That refuses every request while a long window is open, even with requests left. It also holds
    back the answer to a window's last request until the window ends.
    """

    def __init__(self, longest_wait: float) -> None:
        super().__init__(longest_wait)
        self._longest_wait = longest_wait
        self._answered = asyncio.Event()

    async def acquire(self) -> None:
        self._last_request = self._loop.time()
        while True:
            # With no window known, `limit` caps only the requests that are under way.
            if self.expires is None or self.is_expired():
                self.reset()  # type: ignore[no-untyped-call]
            if self.remaining > 0:
                break
            wait = None if self.expires is None else self.expires - self._loop.time()
            if wait is not None and wait > self._longest_wait:
                raise discord.RateLimited(wait)
            self._answered.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._answered.wait()
        self.remaining -= 1
        self.outgoing += 1

    async def __aexit__(self, *_: object) -> None:
        self.outgoing -= 1
        self._answered.set()


def use_buckets(client: discord.Client, longest_wait: float) -> None:
    http = client.http

    def bucket_for(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
            http._buckets[key] = Bucket(longest_wait)
        return http._buckets[key]

    http.get_ratelimit = bucket_for  # type: ignore[method-assign]
