"""Chooses the folder in which compiled searches are kept between runs."""

import hashlib
import tempfile
from pathlib import Path

KERNELS = Path(__file__).with_name("kernels")

_folder: Path | None = None


def use_cache(cache_dir: Path) -> None:
    """Keep compiled code under `cache_dir`. Call this before the first move is chosen.

    Without it, or when the folder can't be written, every process compiles for itself.
    """
    global _folder  # noqa: PLW0603 - kernels compile on import, which takes no arguments
    folder = cache_dir.absolute() / "compiled" / fingerprint(KERNELS)
    _folder = folder if _is_writable(folder) else None


def compiled_folder() -> Path | None:
    return _folder


def fingerprint(sources: Path) -> str:
    """Changes with any source file, because numba notices changes only in a function's own."""
    digest = hashlib.sha256()
    for source in sorted(sources.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
