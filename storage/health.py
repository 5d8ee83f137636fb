"""Examines a database without changing it, even while the bot runs."""

import asyncio
import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from storage.backup import faults_in
from storage.connecting import address, connect
from storage.creating import check_not_lost
from storage.errors import CannotOpen
from storage.migrate import migrations, version_of


@dataclass(frozen=True, slots=True)
class Health:
    version: int
    faults: list[str]

    @property
    def is_current(self) -> bool:
        return self.version == len(migrations())


async def examine(path: Path) -> Health | None:
    """Check the database. None if there is none yet, but one could be made."""
    try:
        check_not_lost(path)
        if not _exists(path):
            return None
        async with connect(path, read_only=True) as connection:
            version = await version_of(connection, path)
        return Health(version, await asyncio.to_thread(_faults, path))
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(path, getattr(error, "strerror", None) or str(error)) from error


def _faults(path: Path) -> list[str]:
    with closing(sqlite3.connect(address(path, read_only=True), uri=True)) as connection:
        return faults_in(connection)


def _exists(path: Path) -> bool:
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))  # noqa: PTH110
    if nearest != path and not nearest.is_dir():
        raise CannotOpen(path, f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise CannotOpen(path, f"{nearest} is not writable")
    return nearest == path
