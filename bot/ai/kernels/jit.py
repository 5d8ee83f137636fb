"""Typed decorators that compile a function with numba."""

import importlib
import shutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

from bot.ai.compile_cache import compiled_folder

F = TypeVar("F", bound=Callable[..., object])

# numba is only partly typed, so it enters as Any, and only here.
_numba: Any = importlib.import_module("numba")
_extending: Any = importlib.import_module("numba.extending")
types: Any = _numba.types


def kernel(signature: object) -> Callable[[F], F]:
    """Compile now, or load from the cache. A cached recursive function crashes if unsigned."""

    def build(function: F, *, cache: bool) -> F:
        return cast("F", _numba.njit(signature, cache=cache, nogil=True)(function))

    def decorate(function: F) -> F:
        if folder := compiled_folder():
            _numba.config.CACHE_DIR = str(folder)
            try:
                return build(function, cache=True)
            except Exception:  # noqa: BLE001 - a damaged pickle can raise anything
                # The next start refills the folder. A fault in the code itself is raised below.
                shutil.rmtree(folder, ignore_errors=True)
        return build(function, cache=False)

    return decorate


def part(function: F) -> F:
    """Compiled into each kernel that calls it, and still plain Python to other callers."""
    return cast("F", _extending.register_jitable(function))
