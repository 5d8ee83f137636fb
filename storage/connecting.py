"""Opens one connection."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiosqlite
from tenacity import AsyncRetrying, retry_if_exception, stop_after_delay, wait_fixed

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines quote rows, tokens and all

Values = Sequence[object] | Mapping[str, object]

APPLICATION_ID = int.from_bytes(b"mncl")
LOCK_PATIENCE = 5.0
"""Seconds to wait for another program's lock on the file."""


class Inline:
    """Runs statements on the event loop. For one that finds rows by key, a thread costs more."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def execute_fetchall(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return self._connection.execute(sql, values).fetchall()

    async def executemany(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)


class Connection(aiosqlite.Connection):
    """A connection with a thread of its own. `inline` may be used only while that is idle."""

    def __init__(self, opened: sqlite3.Connection) -> None:
        super().__init__(lambda: opened, iter_chunk_size=64)
        self.inline = Inline(opened)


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
async def connect(path: Path, *, read_only: bool) -> AsyncIterator[Connection]:
    opened = await asyncio.to_thread(
        sqlite3.connect,
        address(path, read_only=read_only),
        uri=True,
        timeout=LOCK_PATIENCE,
        isolation_level=None,
        check_same_thread=False,
    )
    opened.row_factory = sqlite3.Row
    # Text that isn't UTF-8 is read as far as it can be, so that it harms only its own row.
    opened.text_factory = partial(str, errors="replace")
    async with Connection(opened) as connection:
        assert isinstance(connection, Connection)
        yield connection
