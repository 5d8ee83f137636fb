"""Keeps the endgame tables on disk. Importing this loads neither numba nor NumPy.

A file is the table, a byte a position, and then a footer that holds its format and checksum.
"""

import logging
import mmap
import os
import struct
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from math import comb
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]
"""Told how many positions are done, and how many there are."""

SMALLEST = 8
DEFAULT_SEEDS = 20
LARGEST = 24


@dataclass(frozen=True, slots=True)
class TableKind:
    """A kind of endgame table. It is built when a search first wants it."""

    builder: str
    """The module whose `build(seeds, progress)` fills it."""
    format: bytes
    """Up to 13 bytes, to be changed whenever the table's order or meaning does."""
    stand_in_seeds: int
    """The size that is built in memory, in under a second, until the full table is on disk."""
    fewer_seeds: int = 0
    most_seeds: int = LARGEST
    options: Mapping[str, bool] = field(default_factory=dict)
    """Keywords for `build`."""

    def seeds(self, setting: int) -> int:
        """Its size, for a value of `MANCALA_ENDGAME_SEEDS`."""
        return min(max(setting - self.fewer_seeds, SMALLEST), self.most_seeds)


TABLES = {
    # Oware's takes far more memory to build than to keep.
    "oware": TableKind(
        "bot.ai.kernels.oware.endgame", b"oware-gains-1", 10, fewer_seeds=4, most_seeds=15
    ),
    "kalah": TableKind("bot.ai.kernels.kalah.endgame", b"kalah-takes-1", 14),
    "classic": TableKind(
        "bot.ai.kernels.kalah.endgame", b"either-row-1", 14, options={"either_row": True}
    ),
}

_PITS = 12
_FOOTER = struct.Struct("<13sI")
_CHUNK = 1 << 20


def table_bytes(seeds: int) -> int:
    """A table's size: a byte for each position with up to `seeds` in its pits."""
    return comb(seeds + _PITS, _PITS)


def table_path(cache_dir: Path, seeds: int, name: str) -> Path:
    if not SMALLEST <= seeds <= LARGEST:
        raise ValueError(f"An endgame table holds {SMALLEST} to {LARGEST} seeds, not {seeds}.")
    return cache_dir / "endgames" / f"{name}-{seeds}.table"


def is_ready(cache_dir: Path, seeds: int, name: str) -> bool:
    """Whether an intact table is there. This reads all of it, so keep it off the event loop."""
    try:
        with table_path(cache_dir, seeds, name).open("rb") as file:
            return _is_intact(file, seeds, name)
    except OSError:
        return False


def load(cache_dir: Path, seeds: int, name: str) -> mmap.mmap | None:
    """The table, read-only and shared between processes, or None if it is missing or damaged."""
    with suppress(OSError), table_path(cache_dir, seeds, name).open("rb") as file:
        if _is_intact(file, seeds, name):
            return mmap.mmap(file.fileno(), table_bytes(seeds), access=mmap.ACCESS_READ)
        log.warning("%s is damaged, so it is not being used.", file.name)
    return None


def prepare(cache_dir: Path, seeds: int, name: str, progress: Progress | None = None) -> None:
    """Build the table unless an intact one is there."""
    path = table_path(cache_dir, seeds, name)
    _clear_leftovers(path.parent)
    if is_ready(cache_dir, seeds, name):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with _lock(path):
        # Whoever held the lock may have built it meanwhile.
        if not is_ready(cache_dir, seeds, name):
            if path.exists():
                log.warning("%s is damaged, so it is being built again.", path)
            _write(path, seeds, name, progress)


def build(seeds: int, name: str, progress: Progress | None = None) -> memoryview:
    """Compute a table in memory. In a mapped file, a full disk would be a signal, not an error."""
    kernels = import_module(TABLES[name].builder)
    return memoryview(kernels.build(seeds, progress, **TABLES[name].options)).toreadonly()


class TableInUse:
    """The table on disk while that is intact, and otherwise a small one in memory."""

    def __init__(self, cache_dir: Path, seeds: int, name: str) -> None:
        self._wanted = cache_dir, seeds, name
        self._stand_in = min(seeds, TABLES[name].stand_in_seeds), name
        self._path = table_path(*self._wanted)
        self._table: mmap.mmap | memoryview | None = None
        self._version: tuple[int, ...] | None = None

    def current(self) -> mmap.mmap | memoryview:
        """The table to search with. The file is checked again only when it has changed."""
        version = self._file_version()
        if self._table is None or version != self._version:
            self._table, self._version = load(*self._wanted) or build(*self._stand_in), version
        return self._table

    def _file_version(self) -> tuple[int, ...] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_ctime_ns


def _write(path: Path, seeds: int, name: str, progress: Progress | None) -> None:
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            table = build(seeds, name, progress)
            file.write(table)
            file.write(_FOOTER.pack(TABLES[name].format, zlib.crc32(table)))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _is_intact(file: BinaryIO, seeds: int, name: str) -> bool:
    size = table_bytes(seeds)
    if os.fstat(file.fileno()).st_size != size + _FOOTER.size:
        return False
    checksum = 0
    for start in range(0, size, _CHUNK):
        checksum = zlib.crc32(file.read(min(_CHUNK, size - start)), checksum)
    return file.read() == _FOOTER.pack(TABLES[name].format, checksum)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"))


def _clear_leftovers(folder: Path) -> None:
    """Delete the partial files of builds that were killed, whose locks are free."""
    for partial in folder.glob("*.partial"):
        # A lock that is held raises TimeoutError, which is an OSError.
        with suppress(OSError), _lock(partial).acquire(blocking=False):
            partial.unlink()
