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
class NewerDatabase(StorageError):
    path: Path
    found: int
    known: int


@dataclass
class ForeignDatabase(StorageError):
    """An SQLite file that some other program made."""

    path: Path
