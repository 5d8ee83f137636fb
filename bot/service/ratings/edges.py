"""South's edge: the rating points that its side is worth, learnt from rated results."""

import math
from dataclasses import dataclass
from typing import Self

from bot.service.ratings.glicko import SCALE, Rating
from bot.service.ratings.measured import SOUTH_SCORES

_EVEN_GAME = 0.25
"""The information in one game between equals."""
FIRST_INFORMATION = 100 * _EVEN_GAME
"""The measured figure, which is from computers' games, counts for a hundred of people's."""
MOST_INFORMATION = 2000 * _EVEN_GAME
"""So that it goes on following how people play."""
LARGEST = 400.0


@dataclass(frozen=True, slots=True)
class Edge:
    points: float
    information: float = FIRST_INFORMATION

    @classmethod
    def measured(cls, kind: str) -> Self:
        share = SOUTH_SCORES.get(kind, 0.5)
        return cls(_bounded(SCALE * math.log(share / (1 - share))))

    def after(self, south: Rating, north: Rating, score: float) -> "Edge":
        """One Newton step of a logistic regression, on South's score in one game."""
        both = Rating(north.value - self.points, math.hypot(south.deviation, north.deviation))
        expected, weight = south.expects(both), both.weight
        information = min(
            self.information + weight**2 * expected * (1 - expected), MOST_INFORMATION
        )
        step = SCALE * weight * (score - expected) / information
        return Edge(_bounded(self.points + step), information)


def _bounded(points: float) -> float:
    return max(-LARGEST, min(points, LARGEST))
