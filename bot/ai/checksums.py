"""Keeps a list of checksums in a folder, so that damage to its files can be found."""

import hashlib
import json
from pathlib import Path

_LIST = "checksums.json"


def record(folder: Path) -> None:
    """Take the files as they now are to be sound. Only one process may do so at a time."""
    checksums = {name: _checksum(folder / name) for name in _names(folder)}
    if checksums != _recorded(folder):
        partial = folder / f"{_LIST}.partial"
        partial.write_text(json.dumps(checksums), "utf-8")
        partial.replace(folder / _LIST)


def damaged(folder: Path) -> list[Path]:
    """The recorded files that have changed or gone, or the list itself if it can't be read."""
    recorded = _recorded(folder)
    if recorded is None:
        return [folder / _LIST]
    return [folder / name for name in recorded if _checksum(folder / name) != recorded[name]]


def has_unrecorded_files(folder: Path) -> bool:
    return not set(_names(folder)) <= set(_recorded(folder) or ())


def _names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.name != _LIST and not path.is_dir())
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _recorded(folder: Path) -> dict[str, str] | None:
    try:
        recorded = json.loads((folder / _LIST).read_bytes())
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
