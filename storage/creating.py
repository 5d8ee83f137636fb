"""Creates the database's file, and tells a first start from a database that has been lost."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from storage.errors import CannotOpen, LostDatabase, NotLost
from storage.own_copies import upgrade_copies

OWNER_ONLY = 0o600


def create(path: Path) -> None:
    """Create the file unless it exists. It appears with its header written, so is never empty."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.path.lexists(path):
        return
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-") as folder:
        new = Path(folder, "new")
        new.touch(OWNER_ONLY)  # it may come to hold Slack's tokens
        with closing(sqlite3.connect(new)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        try:
            os.link(new, path)
        except OSError:  # another process was first, or the file system has no hard links
            if not os.path.lexists(path):
                new.rename(path)


def check_not_lost(path: Path) -> None:
    """Raise `LostDatabase` if the file is empty, or is missing from among its other files.

    Call this before connecting, because SQLite takes either for a new database.
    """
    # Listed first, or a database that another process is just creating would look lost.
    others = _files_beside(path)
    if path.is_file():
        if path.stat().st_size <= 1:  # `echo > file` leaves a byte, which SQLite ignores
            raise LostDatabase(path, "is empty")
    elif others and not path.exists():
        raise LostDatabase(path, f"is missing, though {others[0].name} shows that it existed")


def _files_beside(path: Path) -> list[Path]:
    """The files that the bot writes only once it has a database."""
    if not path.parent.is_dir():
        return []
    starts = tuple(f"{path.name}-{ending}" for ending in ("wal", "last-", "scrollback"))
    named = (file for file in path.parent.iterdir() if file.name.startswith(starts))
    return sorted([*named, *upgrade_copies(path)])


def start_afresh(path: Path) -> None:
    """Put a new database in the place of a lost one. Its games' numbers are not used again."""
    with suppress(LostDatabase):
        check_not_lost(path)
        if os.path.lexists(path):
            raise NotLost(path)
    try:
        # SQLite would replay the lost database's log into the new one.
        for ending in ("-wal", "-shm", "-scrollback", ""):
            path.with_name(path.name + ending).unlink(missing_ok=True)
        create(path)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(path, getattr(error, "strerror", None) or str(error)) from error
