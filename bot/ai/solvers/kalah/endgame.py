"""Keeps Kalah's endgame table on disk. Importing this loads neither numba nor NumPy.

A file is the table, a byte a position, and then a footer that holds its format and checksum.
"""

import logging
import mmap
import os
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from math import comb
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

log = logging.getLogger(__name__)

SMALLEST = 8
DEFAULT_SEEDS = 20
LARGEST = 24

_PITS = 12
_FORMAT = b"kalah-takes-1"
"""To be changed whenever the order or the meaning of the bytes does."""

_FOOTER = struct.Struct(f"<{len(_FORMAT)}sI")
_CHUNK = 1 << 20


def table_bytes(seeds: int) -> int:
    """One for each position with up to `seeds` in its pits."""
    return comb(seeds + _PITS, _PITS)


def table_path(cache_dir: Path, seeds: int) -> Path:
    if not SMALLEST <= seeds <= LARGEST:
        raise ValueError(f"An endgame table holds {SMALLEST} to {LARGEST} seeds, not {seeds}.")
    return cache_dir / "endgames" / f"kalah-{seeds}.table"


def is_ready(cache_dir: Path, seeds: int) -> bool:
    """Whether an intact table is there. This reads all of it, so keep it off the event loop."""
    try:
        with table_path(cache_dir, seeds).open("rb") as file:
            return _is_intact(file, seeds)
    except OSError:
        return False


def load(cache_dir: Path, seeds: int) -> mmap.mmap | None:
    """The table, read-only and shared between processes, or None if it is missing or damaged."""
    with suppress(OSError), table_path(cache_dir, seeds).open("rb") as file:
        if _is_intact(file, seeds):
            return mmap.mmap(file.fileno(), table_bytes(seeds), access=mmap.ACCESS_READ)
        log.warning("%s is damaged, so it is not being used.", file.name)
    return None


def prepare(
    cache_dir: Path, seeds: int, progress: Callable[[int, int], None] | None = None
) -> None:
    """Build the table unless an intact one is there, reporting positions done and in all."""
    path = table_path(cache_dir, seeds)
    _clear_leftovers(path.parent)
    if is_ready(cache_dir, seeds):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with _lock(path):
        # Whoever held the lock may have built it meanwhile.
        if not is_ready(cache_dir, seeds):
            if path.exists():
                log.warning("%s is damaged, so it is being built again.", path)
            _build(path, seeds, progress)


def _build(path: Path, seeds: int, progress: Callable[[int, int], None] | None) -> None:
    from bot.ai.kernels.kalah.endgame import build  # noqa: PLC0415 - it loads numba

    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            # Filled in memory: in a mapped file, a full disk would be a signal, not an error.
            table = build(seeds, progress).data
            file.write(table)
            file.write(_FOOTER.pack(_FORMAT, zlib.crc32(table)))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _is_intact(file: BinaryIO, seeds: int) -> bool:
    size = table_bytes(seeds)
    if os.fstat(file.fileno()).st_size != size + _FOOTER.size:
        return False
    checksum = 0
    for start in range(0, size, _CHUNK):
        checksum = zlib.crc32(file.read(min(_CHUNK, size - start)), checksum)
    return file.read() == _FOOTER.pack(_FORMAT, checksum)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"))


def _clear_leftovers(folder: Path) -> None:
    """A partial file whose lock is free belongs to a build that was killed."""
    for partial in folder.glob("kalah-*.partial"):
        # A lock that is held raises TimeoutError, which is an OSError.
        with suppress(OSError), _lock(partial).acquire(blocking=False):
            partial.unlink()
