"""Waits for conditions, so that a slow machine makes a run longer and never wrong."""

import asyncio
import time

TIMEOUT = 300.0
"""Seconds after which a run that would hang fails instead. Compiling the searches may be in it."""
POLL_SECONDS = 0.02


async def within(seconds, condition):
    """The condition's value, once that is true or the time is up."""
    end = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < end:  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)
    return value


async def until(condition, what):
    value = await within(TIMEOUT, condition)
    assert value, f"never happened: {what}"
    return value


async def retry_until(action, condition, what, pause=2.0):
    """Repeat the action until the condition holds, as a person would."""
    end = time.monotonic() + TIMEOUT
    while time.monotonic() < end:
        await action()
        if value := await within(pause, condition):
            return value
    raise AssertionError(f"never happened: {what}")


async def until_none(look):
    """Poll `look`, which lists what is wrong, until it is empty. Returns its last list."""
    end = time.monotonic() + TIMEOUT
    while (wrong := await look()) and time.monotonic() < end:  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    return wrong
