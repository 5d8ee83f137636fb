"""The rating line chart, as a picture or as text, and the layout that all charts share."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self, TypeVar

import numpy as np
from PIL import Image, ImageDraw

from bot.games.sides import Side
from bot.render.charts.titles import check_count, in_ascii, title_image
from bot.render.drawing import palette
from bot.render.drawing.canvas import encoded
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.sketch import Sketch, lay
from bot.render.drawing.wood import Plank
from bot.render.text import WIDTH, Ink, Stroke, TextBoard

T = TypeVar("T")

SIZE = (960, 580)
PAPER = (750, 370)
PAPER_CENTRE = (555, 260)
MOST_POINTS = 120

_ENGLISH = ("Games", "Rating")
_PLOT = (690, 310)
_PAPER_LEFT, _PAPER_FOOT = PAPER_CENTRE[0] - PAPER[0] // 2, PAPER_CENTRE[1] + PAPER[1] // 2
_TICK = 12
_FIGURES = 38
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
    """Of the horizontal axis and the vertical one, in the reader's language."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.values) <= MOST_POINTS:
            raise ValueError(f"can't chart {len(self.values)} points")
        check_count(self.titles, _ENGLISH)

    @classmethod
    def of_ratings(cls, course: Sequence[float], titles: tuple[str, ...] = ()) -> Self:
        return cls(tuple(map(round, thinned(course, MOST_POINTS))), len(course) - 1, titles=titles)


def ticks(values: Sequence[int]) -> range:
    """Two to five round figures that span the values."""
    low, high = min(values), max(values)
    steps = (first * 10**power for power in itertools.count() for first in (1, 2, 5))
    step = next(each for each in steps if math.ceil(high / each) - low // each <= 4)
    bottom = low // step * step
    return range(bottom, max(math.ceil(high / step) * step, bottom + step) + 1, step)


def draw(values: Sequence[int], steps: int, titles: Sequence[str] = ()) -> bytes:
    across, up = titles or _ENGLISH
    scale = ticks(values)

    def spot(along: float, value: int) -> complex:
        height = (value - scale[0]) / (scale[-1] - scale[0])
        return complex((along - 0.5) * _PLOT[0], (0.5 - height) * _PLOT[1])

    sheet, plot = blank_sheet(), Sketch(PAPER)
    for tick in scale:
        plot.stroke([spot(0, tick), spot(1, tick)], 2, palette.WOOD[4])
        label_level(sheet, spot(0, tick).imag, str(tick))
    for step in landmarks(steps):
        label_step(sheet, spot(step / steps, scale[0]).real, step)
    title_steps(sheet, across)
    # Level above the figures, because Japanese is not read on its side.
    title = title_image([up], PAPER[0])
    lay(sheet, (max(_PAPER_LEFT - 20 - title.width, 40) + title.width // 2, 44), title)

    points = [spot(at / (len(values) - 1), value) for at, value in enumerate(values)]
    plot.stroke(points, 7, palette.SIDES[Side.SOUTH])
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        plot.stroke([point], 18, palette.SIDES[Side.SOUTH])
    lay(sheet, PAPER_CENTRE, plot.image())
    return finished(sheet)


def write(values: Sequence[int], steps: int, titles: Sequence[str] = ()) -> TextBoard:
    across, up = in_ascii(titles, _ENGLISH, _TEXT_COLUMNS)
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
    columns = {round(step * (_TEXT_COLUMNS - 1) / (steps or 1)): step for step in landmarks(steps)}
    axis = "".join("+" if column in columns else "-" for column in range(_TEXT_COLUMNS))
    lines.append([Stroke(f"'{axis}".rjust(WIDTH), Ink.FRAME)])
    return TextBoard.of_lines([*lines, *write_steps(columns, across, _TEXT_COLUMNS)])


def write_steps(steps: Mapping[int, int], title: str, columns: int) -> list[list[Stroke]]:
    """The numbers and the title under a text chart's last `columns`. `steps` is by column."""
    numbers = ""
    for column, step in sorted(steps.items()):
        figure = str(step)
        numbers = numbers.ljust(min(column - len(figure) // 2, columns - len(figure))) + figure
    margin = Stroke(" " * (WIDTH - columns))
    return [[margin, Stroke(numbers)], [margin, Stroke(title.center(columns))]]


def thinned(values: Sequence[T], most: int) -> list[T]:
    """At most `most` of the values, evenly spaced, keeping the first and the last."""
    count = min(len(values), most)
    return [values[round(at * (len(values) - 1) / (count - 1))] for at in range(count)]


def landmarks(steps: int) -> list[int]:
    """The steps that are numbered under a chart."""
    return sorted({0, steps // 2, steps})


def spread(wanted: Sequence[int], apart: int, reach: int) -> list[int]:
    """Places near those wanted, at least `apart` from each other and within `reach` of 0."""
    places = list(wanted)
    floor = -reach
    for nth, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        ceiling = reach - apart * (len(wanted) - 1 - nth)
        places[index] = min(max(wanted[index], floor), ceiling)
        floor = places[index] + apart
    return places


def blank_sheet() -> Image.Image:
    """Paper on the board, in full colour until it is `finished`."""
    sheet, paper = _board().convert("RGBA"), Sketch(PAPER)
    paper.box((PAPER[0] - 2, PAPER[1] - 2), 14, palette.CREAM)
    lay(sheet, PAPER_CENTRE, paper.image())
    return sheet


def label_step(sheet: Image.Image, across: float, step: int) -> None:
    """`across` is measured from the middle of the paper."""
    x = PAPER_CENTRE[0] + round(across)
    ImageDraw.Draw(sheet).line((x, _PAPER_FOOT - 2, x, _PAPER_FOOT + _TICK - 2), palette.INK, 3)
    letter(sheet, (x, _PAPER_FOOT + 34), str(step), _FIGURES, palette.INK)


def label_level(sheet: Image.Image, down: float, text: str) -> None:
    """`down` is measured from the middle of the paper."""
    y, figure = PAPER_CENTRE[1] + round(down), lettering(text, _FIGURES, palette.INK)
    ImageDraw.Draw(sheet).line((_PAPER_LEFT - _TICK + 2, y, _PAPER_LEFT + 2, y), palette.INK, 3)
    lay(sheet, (_PAPER_LEFT - 20 - figure.width // 2, y), figure)


def title_steps(sheet: Image.Image, title: str) -> None:
    lay(sheet, (PAPER_CENTRE[0], _PAPER_FOOT + 82), title_image([title], PAPER[0]))


def finished(sheet: Image.Image) -> bytes:
    return encoded(palette.cut_to(palette.nearest(sheet), _board()))


@cache
def _board() -> Image.Image:
    return Plank(SIZE, 36).image()
