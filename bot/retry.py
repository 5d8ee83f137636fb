"""How long to wait after a failure."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cachetools import TLRUCache

_MOST_DOUBLINGS = 64


def monotonic() -> float:
    return time.monotonic()  # looked up on each call, so that a simulated clock is followed


@dataclass(frozen=True, slots=True)
class Backoff:
    """A delay, in seconds, that doubles with each failure."""

    first: float
    longest: float = math.inf

    def delay(self, earlier_failures: int, at_least: float = 0.0) -> float:
        doubled = self.first * 2.0 ** min(earlier_failures, _MOST_DOUBLINGS)
        return max(at_least, min(doubled, self.longest))


class Cooldowns:
    """A set of keys, each of which drops out when its time is up, or if the clock goes back."""

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or monotonic
        self._spans = TLRUCache[Hashable, tuple[float, float]](
            math.inf, lambda _key, span, _now: span[1], self._clock
        )
        """When each key's wait began, and when it ends."""

    def __contains__(self, key: Hashable) -> bool:
        return self.remaining(key) > 0

    def remaining(self, key: Hashable) -> float:
        """Seconds until the key drops out, or 0 if it isn't here."""
        (began, ends), now = self._spans.get(key, (0.0, 0.0)), self._clock()
        return ends - now if began <= now < ends else 0.0

    def start(self, key: Hashable, seconds: float) -> None:
        now = self._clock()
        self._spans[key] = now, now + seconds
