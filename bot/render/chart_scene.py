"""A line chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from bot.render.text import Stroke, TextBoard


@dataclass(frozen=True, slots=True)
class ChartScene:
    values: tuple[int, ...]
    kind: Literal["chart"] = "chart"

    @classmethod
    def of_ratings(cls, course: Sequence[float]) -> Self:
        return cls(tuple(map(round, course)))

    def png(self) -> bytes:
        raise NotImplementedError

    def text(self) -> TextBoard:
        return TextBoard((Stroke(str(self.values)),))
