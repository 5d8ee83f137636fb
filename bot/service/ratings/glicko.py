"""Glicko-2, as Mark Glickman describes it in "Example of the Glicko-2 system"."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

TAU = 0.5
SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    def idle_for(self, periods: float) -> "Rating":
        """The rating with its deviation grown by idle periods, up to a newcomer's."""
        grown = math.sqrt(self.deviation**2 + periods * (self.volatility * SCALE) ** 2)
        return replace(self, deviation=min(grown, Rating().deviation))

    @property
    def weight(self) -> float:
        """Glicko's g: how much a result against this rating counts, given its deviation."""
        return 1 / math.sqrt(1 + 3 * (self.deviation / SCALE / math.pi) ** 2)

    def expects(self, opponent: "Rating") -> float:
        return 1 / (1 + math.exp(-opponent.weight * (self.value - opponent.value) / SCALE))

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """The rating after one period's games, each an opponent and a score of 0, 0.5 or 1."""
        information = surprise = 0.0
        for opponent, score in results:
            weight, expected = opponent.weight, self.expects(opponent)
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)

        phi = self.deviation / SCALE
        volatility = _volatility(self.volatility, phi**2 + 1 / information, surprise / information)
        phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
        return Rating(self.value + SCALE * phi**2 * surprise, SCALE * phi, volatility)


def _volatility(old: float, variance: float, improvement: float) -> float:
    start = math.log(old**2)

    def f(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if improvement**2 > variance:
        end = math.log(improvement**2 - variance)
    else:
        end = start - TAU
        while f(end) < 0:
            end -= TAU
    return math.exp(_root(f, start, end) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """A root of `f` between `a` and `b`, by the Illinois method."""
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return a
