"""The copies of a database that the bot keeps beside it, which must not outlast an erasure.

One is made before each upgrade of the format, and a backup that is killed leaves part of one.
"""

import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

log = logging.getLogger(__name__)

DAYS_KEPT = 7
_WORKING_FOLDER, _PARTIAL, _LOCK = ".backup-", "partial", "lock"


def upgrade_copy(database: Path, version: int) -> Path:
    return database.with_name(f"{database.name}.format-{version}.backup")


def upgrade_copies(database: Path) -> list[Path]:
    name = re.compile(re.escape(database.name) + r"\.format-[0-9]+\.backup")
    found = database.parent.glob("*.backup")
    return sorted(file for file in found if name.fullmatch(file.name) and file.is_file())


@contextmanager
def partial_copy(folder: Path) -> Iterator[Path]:
    """A temporary file for a backup to write. A lock shows that the backup is still running."""
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=_WORKING_FOLDER) as working,
        FileLock(Path(working, _LOCK)),
    ):
        yield Path(working, _PARTIAL)


def abandoned_copies(database: Path) -> list[Path]:
    """The working folders that killed backups have left beside the database."""
    abandoned = []
    for partial in database.parent.glob(f"{_WORKING_FOLDER}*/{_PARTIAL}"):
        try:
            with FileLock(partial.with_name(_LOCK), blocking=False):
                abandoned.append(partial.parent)
        except OSError:  # which includes a lock that is held
            continue
    return abandoned


def delete_copies(database: Path, made_before: float) -> None:
    """Delete abandoned copies, and those from upgrades that were made before that time."""
    for copy in (*upgrade_copies(database), *abandoned_copies(database)):
        try:
            if copy.is_dir():
                shutil.rmtree(copy)
            elif copy.stat().st_mtime < made_before:
                copy.unlink()
                log.info("Deleted %s, the copy from before an upgrade", copy)
        except FileNotFoundError:
            continue
        except OSError as error:
            log.error("Could not delete %s, which may hold erased data: %s", copy, error.strerror)
