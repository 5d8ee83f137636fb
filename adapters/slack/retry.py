"""Tells a token that Slack refuses from a Slack that is out of reach, and waits out the second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from adapters.errors import OperatorError
from adapters.slack.failures import Failure
from bot.retry import Backoff

log = logging.getLogger(__name__)

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0

T = TypeVar("T")


@contextmanager
def checking_token(setting: str) -> Iterator[None]:
    """For a call that sends nothing but a token, so that any refusal is of the token."""
    try:
        yield
    except Failure as failure:
        if failure.passing:
            raise
        raise OperatorError(
            f"Slack refused {setting} ({failure}); copy it again from the app's settings."
        ) from None


class Retrier:
    """The first retry is at once, and each pause after that is twice the last."""

    def __init__(self) -> None:
        self._failures = 0

    def reset(self) -> None:
        self._failures = 0

    async def wait(self, at_least: float = 0.0) -> None:
        backoff = Backoff(FIRST_PAUSE, LONGEST_PAUSE)
        await asyncio.sleep(
            backoff.delay(self._failures - 1, at_least) if self._failures else at_least
        )
        self._failures += 1

    async def until_reached(
        self,
        setting: str,
        call: Callable[[], Awaitable[T]],
        failed: Callable[[], None] = lambda: None,
    ) -> T:
        while True:
            try:
                with checking_token(setting):
                    return await call()
            except Failure as failure:
                log.warning("Can't reach Slack (%s); trying again", failure)
                failed()
                await self.wait(failure.retry_after)
