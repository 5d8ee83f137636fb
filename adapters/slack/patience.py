"""Tells a token that Slack refuses from a Slack that is out of reach, and waits out the second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from adapters.slack.failures import Failure
from adapters.trouble import Trouble

log = logging.getLogger(__name__)

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0

T = TypeVar("T")


@contextmanager
def presenting(setting: str) -> Iterator[None]:
    """For a call that sends nothing but a token, so that any refusal is of the token."""
    try:
        yield
    except Failure as failure:
        if failure.passing:
            raise
        raise Trouble(
            f"Slack refused {setting} ({failure}); copy it again from the app's settings."
        ) from None


class Patience:
    """The first retry is at once, and each pause after that is twice the last."""

    def __init__(self) -> None:
        self._pause = 0.0

    def renew(self) -> None:
        self._pause = 0.0

    async def wait(self, at_least: float = 0.0) -> None:
        await asyncio.sleep(max(self._pause, at_least))
        self._pause = min(max(2 * self._pause, FIRST_PAUSE), LONGEST_PAUSE)

    async def until_reached(
        self,
        setting: str,
        call: Callable[[], Awaitable[T]],
        failed: Callable[[], None] = lambda: None,
    ) -> T:
        while True:
            try:
                with presenting(setting):
                    return await call()
            except Failure as failure:
                log.warning("Can't reach Slack (%s); trying again", failure)
                failed()
                await self.wait(failure.retry_after)
