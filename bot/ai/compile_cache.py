"""Keeps compiled searches between runs, and checks them before they are loaded.

numba runs whatever machine code it finds, so a damaged file would crash the process. Each kernel
therefore has a folder of its own, with checksums, which one process uses at a time.
"""

import hashlib
import json
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_WAIT = 120.0
"""Seconds to wait for another process's compiling, in case that process has been suspended."""

KERNELS = Path(__file__).with_name("kernels")
_CHECKSUMS = "checksums.json"

_folder: Path | None = None
_compiled: list[Path] = []


def use_cache(cache_dir: Path) -> None:
    """Keep compiled code under `cache_dir`. Call this before the first move is chosen.

    Without it, or when the folder can't be written, every process compiles for itself.
    """
    global _folder  # noqa: PLW0603 - kernels compile on import, which takes no arguments
    folder = _folder_in(cache_dir)
    _folder = folder if _is_writable(folder) else None


def needs_filling(cache_dir: Path) -> bool:
    """Whether the cache can be written, and lacks searches for this Python and this numba."""
    return _is_writable(_folder_in(cache_dir)) and not _mark_in(cache_dir).exists()


def mark_complete(cache_dir: Path) -> None:
    with suppress(OSError):  # a cache that can't be written holds no code either
        _mark_in(cache_dir).touch()


def _mark_in(cache_dir: Path) -> Path:
    compiler = f"{sys.implementation.cache_tag}-numba-{version('numba')}"
    return _folder_in(cache_dir) / f"{compiler}.complete"


def has_compiled() -> bool:
    """Whether this process has compiled anything that the next one will find in the cache."""
    return bool(_compiled)


def load_or_compile(name: str, build: Callable[[Path | None], T]) -> T:
    """Call `build` with the kernel's folder, which holds only sound files, or failing that None."""
    if _folder is not None:
        try:
            with FileLock(_folder / f"{name}.lock", timeout=LONGEST_WAIT):
                return _build_in(_folder / name, build)
        except Exception as error:  # noqa: BLE001 - a fault in the code itself is raised below
            log.warning("Compiling %s without the cache in %s: %r", name, _folder, error)
    return build(None)


def _build_in(folder: Path, build: Callable[[Path], T]) -> T:
    damaged = _damaged(folder)
    for file in damaged:
        log.warning("%s is damaged, so it is being compiled again.", file)
    # Unrecorded files were left by a process that was killed, and can't be checked.
    if damaged or _has_unrecorded_files(folder):
        _remove(folder)
    # If numba couldn't write here, it would use a folder of its own that nothing checks.
    folder.mkdir(exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    is_new = not any(folder.iterdir())
    try:
        built = build(folder)
    except Exception:
        _remove(folder)
        raise
    with suppress(OSError):  # the next start then compiles it again
        _record(folder)
        if is_new:
            _compiled.append(folder)
    return built


def _remove(folder: Path) -> None:
    if folder.is_dir():
        shutil.rmtree(folder)
    else:
        folder.unlink(missing_ok=True)


def damaged_code(cache_dir: Path) -> list[Path]:
    """The compiled files that fail their checksums. This only reads."""
    folders = sorted(path for path in _folder_in(cache_dir).glob("*") if path.is_dir())
    return [file for folder in folders for file in _damaged(folder)]


def _folder_in(cache_dir: Path) -> Path:
    return cache_dir.absolute() / "compiled" / fingerprint(KERNELS)


def fingerprint(sources: Path) -> str:
    """A hash of all the sources, because numba notices changes only in a function's own file."""
    digest = hashlib.sha256()
    for source in sorted((*sources.rglob("*.py"), *sources.rglob("*.bin"))):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _record(folder: Path) -> None:
    """Write the checksums of the folder's files. Only one process may do so at a time."""
    checksums = {name: _checksum(folder / name) for name in _names(folder)}
    if checksums != _recorded(folder):
        partial = folder / f"{_CHECKSUMS}.partial"
        partial.write_text(json.dumps(checksums), "utf-8")
        partial.replace(folder / _CHECKSUMS)


def _damaged(folder: Path) -> list[Path]:
    """The recorded files that have changed or gone, or the list itself if it can't be read."""
    recorded = _recorded(folder)
    if recorded is None:
        return [folder / _CHECKSUMS]
    return [folder / name for name in recorded if _checksum(folder / name) != recorded[name]]


def _has_unrecorded_files(folder: Path) -> bool:
    return not set(_names(folder)) <= set(_recorded(folder) or ())


def _names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.name != _CHECKSUMS and not path.is_dir())
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _recorded(folder: Path) -> dict[str, str] | None:
    try:
        recorded = json.loads((folder / _CHECKSUMS).read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError):
        return None
    return recorded if isinstance(recorded, dict) else None


def _checksum(file: Path) -> str | None:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except (OSError, ValueError):  # a damaged list may hold a name that no file can have
        return None
