"""The rating line chart, as a picture or as text, and the layout that all charts share."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self, TypeVar

from PIL import Image

from bot.games.sides import Side
from bot.render.drawing import palette
from bot.render.drawing.canvas import encoded
from bot.render.drawing.lettering import letter, lettering
from bot.render.drawing.sketch import Sketch, lay
from bot.render.drawing.wood import Plank
from bot.render.text import Ink, Stroke, TextBoard

T = TypeVar("T")

SIZE = (960, 480)
PAPER = (790, 370)
PAPER_CENTRE = (535, 215)
MOST_POINTS = 120

_PLOT = (730, 310)
_MOST_DOTS = 30
_TEXT_ROWS, _TEXT_COLUMNS = 7, 22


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


def draw(values: Sequence[int], steps: int) -> bytes:
    scale = ticks(values)

    def spot(along: float, value: int) -> complex:
        up = (value - scale[0]) / (scale[-1] - scale[0])
        return complex((along - 0.5) * _PLOT[0], (0.5 - up) * _PLOT[1])

    sheet, plot = blank_sheet(), Sketch(PAPER)
    for tick in scale:
        plot.stroke([spot(0, tick), spot(1, tick)], 2, palette.WOOD[4])
        figure = lettering(str(tick), 38, palette.INK)
        lay(sheet, (130 - figure.width // 2, PAPER_CENTRE[1] + round(spot(0, tick).imag)), figure)
    for step in landmarks(steps):
        label_step(sheet, spot(step / steps, scale[0]).real, step)

    points = [spot(at / (len(values) - 1), value) for at, value in enumerate(values)]
    plot.stroke(points, 7, palette.SIDES[Side.SOUTH])
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        plot.stroke([point], 18, palette.SIDES[Side.SOUTH])
    lay(sheet, PAPER_CENTRE, plot.image())
    return finished(sheet)


def write(values: Sequence[int], steps: int) -> TextBoard:
    shown = thinned(values, _TEXT_COLUMNS)
    low, high = min(values), max(values)
    rows = _TEXT_ROWS if high > low else 1
    levels = [round((value - low) / max(high - low, 1) * (rows - 1)) for value in shown]
    gap = " " * min(3, (_TEXT_COLUMNS - 1) // (len(shown) - 1) - 1)
    width = len(gap.join("*" * len(shown)))
    labels = {0: low, rows - 1: high}
    lines = [
        [
            Stroke(f"{labels.get(row, ''):>5} "),
            Stroke("|", Ink.FRAME),
            Stroke(gap.join("*" if level == row else " " for level in levels), Ink.SOUTH),
        ]
        for row in reversed(range(rows))
    ]
    lines.append([Stroke(" " * 6 + "+" + "-" * width, Ink.FRAME)])
    lines.append([Stroke(f"{0:>8}{steps:>{width - 1}}")])
    return TextBoard.of_lines(lines)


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
    letter(sheet, (PAPER_CENTRE[0] + round(across), 430), str(step), 38, palette.INK)


def finished(sheet: Image.Image) -> bytes:
    return encoded(palette.cut_to(palette.nearest(sheet), _board()))


@cache
def _board() -> Image.Image:
    return Plank(SIZE, 36).image()
