"""Waits for conditions, so that a slow machine makes a run longer and never wrong."""

import asyncio
import time

NEVER = 300.0
"""Seconds after which a run that would hang fails instead. Compiling the searches may be in it."""
GLANCE = 0.02


async def within(seconds, condition):
    """The condition's value, once that is true or the time is up."""
    end = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < end:  # noqa: ASYNC110
        await asyncio.sleep(GLANCE)
    return value


async def until(condition, what):
    value = await within(NEVER, condition)
    assert value, f"never happened: {what}"
    return value


async def insist(action, condition, what, pause=2.0):
    """Do it again until it works, as a person would."""
    end = time.monotonic() + NEVER
    while time.monotonic() < end:
        await action()
        if value := await within(pause, condition):
            return value
    raise AssertionError(f"never happened: {what}")


async def until_none(look):
    """`look` lists what is wrong. Gives its last list."""
    end = time.monotonic() + NEVER
    while (wrong := await look()) and time.monotonic() < end:  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    return wrong
