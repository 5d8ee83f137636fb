"""Examines a database without changing it, even while the bot runs."""

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from storage.connecting import connect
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
    """None if there is no database yet, but one could be made."""
    if not _exists(path):
        return None
    try:
        async with connect(path, read_only=True) as connection:
            version = await version_of(connection, path)
            pages = await connection.execute_fetchall("PRAGMA integrity_check")
            orphans = await connection.execute_fetchall("PRAGMA foreign_key_check")
    except sqlite3.Error as error:
        raise CannotOpen(path, str(error)) from error
    faults = [row[0] for row in pages if row[0] != "ok"]
    faults += [f"a row in {row[0]} refers to a missing one in {row[2]}" for row in orphans]
    return Health(version, faults)


def _exists(path: Path) -> bool:
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))  # noqa: PTH110
    if nearest != path and not nearest.is_dir():
        raise CannotOpen(path, f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise CannotOpen(path, f"{nearest} is not writable")
    return nearest == path
