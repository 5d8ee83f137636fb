"""Gives back the memory that drawing took, once nobody is playing."""

import asyncio
import ctypes
import platform

from bot.render.drawing.caches import drawn, empty_caches

QUIET_SECONDS = 240.0
"""The caches are emptied after between one and two of these with nothing drawn."""
_M_ARENA_MAX = -8

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def use_one_heap() -> None:
    """Have all threads share a heap, because glibc can't trim the ones that it gives them."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


async def shrink_when_quiet() -> None:
    """Empty the picture caches whenever nothing has been drawn for a while. It never returns."""
    while True:
        before = drawn()
        await asyncio.sleep(QUIET_SECONDS)
        if before and before == drawn():
            empty_caches()
            if _glibc:
                await asyncio.to_thread(_glibc.malloc_trim, 0)
