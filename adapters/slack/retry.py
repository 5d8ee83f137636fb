"""Retries while Slack is unreachable, and reports a refused token to the operator."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from adapters.errors import OperatorError
from adapters.slack.failures import Failure
from bot.retry import Backoff

log = logging.getLogger(__name__)

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
SHORT_LIVED = "short-lived socket"
"""The code of a failure that lengthens the next pause, but is not worth a warning."""


@contextmanager
def checking_token(setting: str) -> Iterator[None]:
    """Turn Slack's refusal into an `OperatorError`. For a call that sends nothing but a token."""
    try:
        yield
    except Failure as failure:
        if failure.passing:
            raise
        raise OperatorError(
            f"Slack refused {setting} ({failure}); copy it again from the app's settings."
        ) from None


def retrying() -> AsyncRetrying:
    """Tries again after each `Failure`: at once, and then with pauses that double."""
    return AsyncRetrying(retry=retry_if_exception_type(Failure), wait=_pause, before_sleep=_report)


def _pause(state: RetryCallState) -> float:
    asked, pauses = _failure(state).retry_after, state.attempt_number - 2
    return Backoff(FIRST_PAUSE, LONGEST_PAUSE).delay(pauses, asked) if pauses >= 0 else asked


def _report(state: RetryCallState) -> None:
    if (failure := _failure(state)).code != SHORT_LIVED:
        log.warning("Can't reach Slack (%s); trying again", failure)


def _failure(state: RetryCallState) -> Failure:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, Failure)
    return failure
