"""Opens one connection."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiosqlite
from tenacity import AsyncRetrying, retry_if_exception, stop_after_delay, wait_fixed

from storage.queries import Values

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines quote rows, tokens and all

APPLICATION_ID = int.from_bytes(b"mncl")
LOCK_PATIENCE = 5.0
"""Seconds to wait for another program's lock on the file."""


class InlineReader:
    """Reads on the event loop, where a look-up by key costs far less than a trip to a thread."""

    def __init__(self, path: Path) -> None:
        uri = address(path, read_only=True)
        self._connection = sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None)
        _set_factories(self._connection)

    async def execute_fetchall(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return self._connection.execute(sql, values).fetchall()

    def close(self) -> None:
        self._connection.close()


async def when_unlocked(connection: aiosqlite.Connection, sql: str, seconds: float) -> None:
    """Run a statement, trying again for that long while another program has the file locked."""
    retrying = AsyncRetrying(
        retry=retry_if_exception(_is_busy),
        wait=wait_fixed(0.02),
        stop=stop_after_delay(seconds),
        reraise=True,
    )
    async for attempt in retrying:
        with attempt:
            await connection.execute_fetchall(sql)


def _is_busy(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname.startswith(
        "SQLITE_BUSY"
    )


def address(path: Path, *, read_only: bool) -> str:
    return f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"


@asynccontextmanager
async def connect(path: Path, *, read_only: bool) -> AsyncIterator[aiosqlite.Connection]:
    uri = address(path, read_only=read_only)
    # When aiosqlite can't open a file, its thread may outlive the loop and print a traceback.
    await asyncio.to_thread(lambda: sqlite3.connect(uri, uri=True).close())
    opening = aiosqlite.connect(uri, uri=True, timeout=LOCK_PATIENCE, isolation_level=None)
    async with opening as connection:
        _set_factories(connection)
        yield connection


def _set_factories(connection: aiosqlite.Connection | sqlite3.Connection) -> None:
    connection.row_factory = sqlite3.Row
    # Text that isn't UTF-8 is read as far as it can be, so that it harms only its own row.
    connection.text_factory = partial(str, errors="replace")
