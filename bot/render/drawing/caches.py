"""Caches of what has been drawn, which an idle bot empties all at once."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])

_caches: list[Any] = []


def drawing_cache(size: int) -> Callable[[F], F]:
    """`lru_cache`, for a function whose results are large."""

    def decorate(draw: F) -> F:
        _caches.append(lru_cache(size)(draw))
        return cast("F", _caches[-1])

    return decorate


def drawn() -> int:
    """How many things have been drawn since the caches were last emptied."""
    return sum(each.cache_info().misses for each in _caches)


def empty_caches() -> None:
    for each in _caches:
        each.cache_clear()
