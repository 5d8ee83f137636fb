"""The rating line chart, as a picture or as text."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeVar

import numpy as np
from PIL import Image

from bot.games.sides import Side
from bot.render.charts import sheet
from bot.render.drawing import palette
from bot.render.drawing.sketch import Sketch, lay
from bot.render.text import WIDTH, Ink, Stroke, TextBoard

T = TypeVar("T")

MOST_POINTS = 120

_ENGLISH = ("Games", "Rating")
_PLOT = (690, 310)
_MOST_DOTS = 30
_TEXT_ROWS, _TEXT_COLUMNS = 8, 23
_TEXT_MARGIN = WIDTH - _TEXT_COLUMNS


@dataclass(frozen=True, slots=True)
class ChartScene:
    values: tuple[int, ...]
    """Evenly spaced from 0 to `steps`."""
    steps: int
    kind: Literal["chart"] = "chart"
    titles: tuple[str, ...] = ()
    """For the horizontal axis and the vertical one, in the reader's language."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.values) <= MOST_POINTS:
            raise ValueError(f"can't chart {len(self.values)} points")
        sheet.check_count(self.titles, _ENGLISH)

    @classmethod
    def of_ratings(cls, course: Sequence[float], titles: tuple[str, ...]) -> Self:
        return cls(tuple(map(round, thinned(course, MOST_POINTS))), len(course) - 1, titles=titles)


def ticks(values: Sequence[int]) -> range:
    """Two to five round figures that span the values."""
    low, high = min(values), max(values)
    steps = (first * 10**power for power in itertools.count() for first in (1, 2, 5))
    step = next(each for each in steps if math.ceil(high / each) - low // each <= 4)
    bottom = low // step * step
    return range(bottom, max(math.ceil(high / step) * step, bottom + step) + 1, step)


def draw(scene: ChartScene) -> Image.Image:
    values, steps = scene.values, scene.steps
    across, up = scene.titles or _ENGLISH
    scale = ticks(values)

    def spot(along: float, value: int) -> complex:
        height = (value - scale[0]) / (scale[-1] - scale[0])
        return complex((along - 0.5) * _PLOT[0], (0.5 - height) * _PLOT[1])

    image, plot = sheet.blank(), Sketch(sheet.PAPER)
    for tick in scale:
        plot.stroke([spot(0, tick), spot(1, tick)], 2, palette.WOOD[4])
        sheet.label_level(image, spot(0, tick).imag, str(tick))
    for step in sheet.landmarks(steps):
        sheet.label_step(image, spot(step / steps, scale[0]).real, step)
    sheet.title_steps(image, across)
    # Level above the figures, because Japanese is not read on its side.
    title = sheet.title_image([up], sheet.PAPER[0])
    lay(image, (max(sheet.PAPER_LEFT - 20 - title.width, 40) + title.width // 2, 44), title)

    points = [spot(at / (len(values) - 1), value) for at, value in enumerate(values)]
    plot.stroke(points, 7, palette.SIDES[Side.SOUTH])
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        plot.stroke([point], 18, palette.SIDES[Side.SOUTH])
    lay(image, sheet.PAPER_CENTRE, plot.image())
    return sheet.finished(image)


def write(scene: ChartScene) -> TextBoard:
    values, steps = scene.values, scene.steps
    across, up = sheet.in_ascii(scene.titles, _ENGLISH, _TEXT_COLUMNS)
    scale = ticks(values)
    rows_a_tick = min(_TEXT_ROWS // (len(scale) - 1), 3)
    course = np.interp(np.linspace(0, len(values) - 1, _TEXT_COLUMNS), range(len(values)), values)
    levels = np.rint((course - scale[0]) / scale.step * rows_a_tick)
    games = {round(at * (_TEXT_COLUMNS - 1) / (len(values) - 1)) for at in range(len(values))}
    lines = [[Stroke(up)]]
    for row in range((len(scale) - 1) * rows_a_tick, -1, -1):
        tick, between = divmod(row, rows_a_tick)
        points = "".join(
            " " if level != row else "*" if column in games else "."
            for column, level in enumerate(levels)
        )
        label = Stroke(f"{'' if between else scale[tick]:>{_TEXT_MARGIN - 2}} ")
        lines.append([label, Stroke("|" if between else "+", Ink.FRAME), Stroke(points, Ink.SOUTH)])
    columns = {
        round(step * (_TEXT_COLUMNS - 1) / (steps or 1)): step for step in sheet.landmarks(steps)
    }
    axis = "".join("+" if column in columns else "-" for column in range(_TEXT_COLUMNS))
    lines.append([Stroke(f"'{axis}".rjust(WIDTH), Ink.FRAME)])
    return TextBoard.of_lines([*lines, *sheet.write_steps(columns, across, _TEXT_COLUMNS)])


def thinned(values: Sequence[T], most: int) -> list[T]:
    """At most `most` of the values, evenly spaced, keeping the first and the last."""
    count = min(len(values), most)
    return [values[round(at * (len(values) - 1) / (count - 1))] for at in range(count)]
