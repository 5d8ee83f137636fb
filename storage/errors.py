"""What can go wrong with the database."""

from dataclasses import dataclass
from pathlib import Path


class StorageError(Exception):
    """SQLite failed: the file is locked, damaged or on a full disk. Nothing was half written."""


@dataclass
class CannotOpen(StorageError):
    path: Path
    cause: str


@dataclass
class CannotCopy(StorageError):
    path: Path
    cause: str


@dataclass
class DamagedDatabase(StorageError):
    """Found while backing it up, so no copy was kept."""

    path: Path
    faults: list[str]

    def __str__(self) -> str:
        first = " ".join(self.faults[0].split())[:200]
        more = f", and {len(self.faults) - 1} more" if self.faults[1:] else ""
        return f"{self.path} is damaged ({first}{more}), so no backup was saved"


@dataclass
class LostDatabase(StorageError):
    """The file has been emptied or removed."""

    path: Path
    how: str


@dataclass
class NotLost(StorageError):
    """A fresh start was asked for, but the database has not been lost."""

    path: Path


@dataclass
class NewerDatabase(StorageError):
    path: Path
    found: int
    known: int


@dataclass
class ForeignDatabase(StorageError):
    """An SQLite file that some other program made."""

    path: Path
