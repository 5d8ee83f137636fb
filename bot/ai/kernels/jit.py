"""Typed decorators that compile a function with numba."""

import importlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from bot.ai.compile_cache import load_or_compile

F = TypeVar("F", bound=Callable[..., object])

# numba is only partly typed, so it enters as Any, and only here.
_numba: Any = importlib.import_module("numba")
_extending: Any = importlib.import_module("numba.extending")
types: Any = _numba.types


def kernel(signature: object) -> Callable[[F], F]:
    """Compile now, or load from the cache. A cached recursive function crashes if unsigned."""

    def build(function: F, folder: Path | None) -> F:
        if folder:
            _numba.config.CACHE_DIR = str(folder)
        return cast("F", _numba.njit(signature, cache=bool(folder), nogil=True)(function))

    def decorate(function: F) -> F:
        name = f"{function.__module__.removeprefix('bot.ai.kernels.')}.{function.__name__}"
        return load_or_compile(name, partial(build, function))

    return decorate


def part(function: F) -> F:
    """Let kernels call a function, which is compiled into each and stays plain Python to others."""
    return cast("F", _extending.register_jitable(function))
