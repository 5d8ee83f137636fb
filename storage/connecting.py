"""Opens one connection."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite
from tenacity import AsyncRetrying, retry_if_exception, stop_after_delay, wait_fixed

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines quote rows, tokens and all

APPLICATION_ID = int.from_bytes(b"mncl")
LOCK_PATIENCE = 5.0
"""Seconds to wait for another program's lock on the file."""

T = TypeVar("T")
Values = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Values]


class Connection(aiosqlite.Connection):
    async def run_in_order(self, statements: Sequence[Statement]) -> list[sqlite3.Row]:
        """The last one's rows, after a single trip to the thread. It stops at the first error."""

        def run() -> list[sqlite3.Row]:
            return [_fetch(self._conn, statement) for statement in statements][-1]

        rows: list[sqlite3.Row] = await self._execute(run)  # type: ignore[no-untyped-call]
        return rows

    async def truncate_log(self) -> bool:
        """False, at once, if another connection is using the write-ahead log."""

        def run() -> bool:
            self._conn.execute("PRAGMA busy_timeout = 0")
            try:
                return not self._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
            finally:
                self._conn.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE * 1000:.0f}")

        return bool(await self._execute(run))  # type: ignore[no-untyped-call]


class InlineReader:
    """Reads on the event loop's own thread. A look-up by key costs far less than a trip to another.

    With a write-ahead log it waits for no writer, and it never blocks on another program's lock.
    """

    def __init__(self, path: Path) -> None:
        uri = address(path, read_only=True)
        self._connection = sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None)
        self._connection.row_factory = sqlite3.Row

    async def run_in_order(self, statements: Sequence[Statement]) -> list[sqlite3.Row]:
        [statement] = statements

        async def read() -> list[sqlite3.Row]:
            return _fetch(self._connection, statement)

        return await _retried_while_locked(read, LOCK_PATIENCE)

    async def rollback(self) -> None:
        """It holds no transaction."""

    def close(self) -> None:
        self._connection.close()


def _fetch(connection: sqlite3.Connection, statement: Statement) -> list[sqlite3.Row]:
    """Text that isn't UTF-8 is read as far as it can be, so that it harms only its own row."""
    try:
        return connection.execute(*statement).fetchall()
    except sqlite3.OperationalError as error:
        if not str(error).startswith("Could not decode"):
            raise
    connection.text_factory = lambda raw: raw.decode(errors="replace")  # slower, so not as a rule
    try:
        return connection.execute(*statement).fetchall()
    finally:
        connection.text_factory = str


async def when_unlocked(connection: aiosqlite.Connection, sql: str, seconds: float) -> None:
    """For a statement that SQLite doesn't retry by itself, or not for long enough."""
    await _retried_while_locked(lambda: connection.execute_fetchall(sql), seconds)


async def _retried_while_locked(attempt: Callable[[], Awaitable[T]], seconds: float) -> T:
    retrying = AsyncRetrying(
        retry=retry_if_exception(_is_busy),
        wait=wait_fixed(0.02),
        stop=stop_after_delay(seconds),
        reraise=True,
    )
    async for each in retrying:
        with each:
            result = await attempt()
    return result


def _is_busy(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname.startswith(
        "SQLITE_BUSY"
    )


def address(path: Path, *, read_only: bool) -> str:
    return f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"


@asynccontextmanager
async def connect(path: Path, *, read_only: bool = False) -> AsyncIterator[Connection]:
    uri = address(path, read_only=read_only)
    opened = partial(sqlite3.connect, uri, uri=True, timeout=LOCK_PATIENCE, isolation_level=None)
    # When aiosqlite can't open a file, its thread may outlive the loop and print a traceback.
    await asyncio.to_thread(lambda: opened().close())
    async with (connection := Connection(opened, iter_chunk_size=1)):
        connection.row_factory = sqlite3.Row
        yield connection
