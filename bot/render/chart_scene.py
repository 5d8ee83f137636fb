"""What is shown of a line chart, such as a rating over a run of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from bot.render import chart
from bot.render.text import TextBoard

MOST_POINTS = 120


@dataclass(frozen=True, slots=True)
class ChartScene:
    values: tuple[int, ...]
    """Evenly spaced from 0 to `steps`."""
    steps: int
    kind: Literal["chart"] = "chart"

    def __post_init__(self) -> None:
        if not 2 <= len(self.values) <= MOST_POINTS:
            raise ValueError(f"can't chart {len(self.values)} points")

    @classmethod
    def of_ratings(cls, course: Sequence[float]) -> Self:
        return cls(tuple(map(round, chart.thinned(course, MOST_POINTS))), len(course) - 1)

    def png(self) -> bytes:
        return chart.draw(self.values, self.steps)

    def text(self) -> TextBoard:
        return chart.write(self.values, self.steps)
