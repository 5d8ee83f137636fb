"""Opens one connection."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # its debug lines quote rows, tokens and all

APPLICATION_ID = int.from_bytes(b"mncl")
LOCK_PATIENCE = 5.0
"""Seconds to wait for another program's lock on the file."""


def address(path: Path, *, read_only: bool) -> str:
    return f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"


@asynccontextmanager
async def connect(path: Path, *, read_only: bool = False) -> AsyncIterator[aiosqlite.Connection]:
    uri = address(path, read_only=read_only)
    # When aiosqlite can't open a file, its thread may outlive the loop and print a traceback.
    await asyncio.to_thread(lambda: sqlite3.connect(uri, uri=True).close())
    async with aiosqlite.connect(uri, uri=True, timeout=LOCK_PATIENCE, isolation_level=None) as it:
        it.row_factory = sqlite3.Row
        yield it
