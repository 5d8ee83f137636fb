"""How long to wait after a failure."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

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
    """A set of keys, each of which drops out when its time is up."""

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or monotonic
        self._ends: dict[Hashable, float] = {}

    def __contains__(self, key: Hashable) -> bool:
        return self._clock() < self._ends.get(key, -math.inf)

    def start(self, key: Hashable, seconds: float) -> None:
        now = self._clock()
        self._ends = {each: end for each, end in self._ends.items() if end > now}
        self._ends[key] = now + seconds
