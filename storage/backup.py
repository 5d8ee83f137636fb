"""Checks a database, and copies it as it stood at one instant."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.connecting import APPLICATION_ID, address
from storage.creating import check_not_lost
from storage.errors import CannotCopy, CannotOpen, DamagedDatabase, ForeignDatabase
from storage.own_copies import partial_copy

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def back_up(database: Path, copy: Path, *, replacing: bool = False, checked: bool = True) -> None:
    """Copy the database to one self-contained file, which appears whole or not at all."""
    check_not_lost(database)
    if not database.is_file():
        raise CannotOpen(database, "there is no such file")
    if os.path.lexists(copy) and not replacing:
        raise CannotCopy(copy, "it exists already")
    try:
        with partial_copy(copy.parent) as partial:
            with (
                closing(sqlite3.connect(address(database, read_only=True), uri=True)) as source,
                closing(sqlite3.connect(partial)) as target,
            ):
                if source.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                    raise ForeignDatabase(database)
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                if checked and (faults := faults_in(target)):
                    raise DamagedDatabase(database, faults)
            shutil.copymode(database, partial)
            partial.replace(copy)
        _sync_folder(copy.parent)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise DamagedDatabase(database, [str(error)]) from error
        raise CannotCopy(copy, getattr(error, "strerror", None) or str(error)) from error


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that new names survive a power cut. Windows has no need to."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def faults_in(connection: sqlite3.Connection) -> list[str]:
    """List what SQLite's own checks find. Raises `sqlite3.DatabaseError` if they can't finish."""
    pages = connection.execute("PRAGMA integrity_check").fetchall()
    orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
    faults = [row[0] for row in pages if row[0] != "ok"]
    return faults + [f"a row in {row[0]} refers to a missing one in {row[2]}" for row in orphans]
