"""Opens one connection."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import aiosqlite

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines quote rows, tokens and all

APPLICATION_ID = int.from_bytes(b"mncl")
LOCK_PATIENCE = 5.0
"""Seconds to wait for another program's lock on the file."""

T = TypeVar("T")


async def when_unlocked(connection: aiosqlite.Connection, sql: str, seconds: float) -> None:
    """For a statement that SQLite doesn't retry by itself, or not for long enough."""
    await _retried_while_locked(lambda: connection.execute_fetchall(sql), seconds)


async def _retried_while_locked(attempt: Callable[[], Awaitable[T]], seconds: float) -> T:
    give_up_at = time.monotonic() + seconds
    while True:
        try:
            return await attempt()
        except sqlite3.OperationalError as error:
            is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
            if not is_busy or time.monotonic() > give_up_at:
                raise
            await asyncio.sleep(0.02)


def address(path: Path, *, read_only: bool) -> str:
    return f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"


@asynccontextmanager
async def connect(path: Path, *, read_only: bool = False) -> AsyncIterator[aiosqlite.Connection]:
    uri = address(path, read_only=read_only)
    # When aiosqlite can't open a file, its thread may outlive the loop and print a traceback.
    await asyncio.to_thread(lambda: sqlite3.connect(uri, uri=True).close())
    opening = aiosqlite.connect(uri, uri=True, timeout=LOCK_PATIENCE, isolation_level=None)
    async with opening as connection:
        connection.row_factory = sqlite3.Row
        # Text that isn't UTF-8 is read as far as it can be, so that it harms only its own row.
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        yield connection
