"""Creates the database's file, so that one of 0 bytes always means that something was lost."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

OWNER_ONLY = 0o600


def create(path: Path) -> None:
    """Unless it exists. It appears with its header written, and never replaces another's."""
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
            with suppress(FileExistsError):
                path.touch(OWNER_ONLY, exist_ok=False)


def is_empty(path: Path) -> bool:
    return path.is_file() and path.stat().st_size == 0
