"""Draws a line chart on a wooden board, or writes it in ASCII."""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from PIL import Image

from bot.games.sides import Side
from bot.render import palette
from bot.render.canvas import encoded
from bot.render.lettering import letter, lettering
from bot.render.sketch import Sketch, lay
from bot.render.text import Ink, Stroke, TextBoard
from bot.render.wood import Plank

T = TypeVar("T")

SIZE = (960, 480)
_PAPER = (790, 370)
_PAPER_CENTRE = (535, 215)
_PLOT = (730, 310)
_MOST_DOTS = 30
_TEXT_ROWS, _TEXT_COLUMNS = 7, 22


def thinned(values: Sequence[T], most: int) -> list[T]:
    """Evenly chosen, keeping the first and the last."""
    count = min(len(values), most)
    return [values[round(at * (len(values) - 1) / (count - 1))] for at in range(count)]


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

    image, paper = _board().convert("RGBA"), Sketch(_PAPER)
    paper.box((_PAPER[0] - 2, _PAPER[1] - 2), 14, palette.CREAM)
    for tick in scale:
        paper.stroke([spot(0, tick), spot(1, tick)], 2, palette.WOOD[4])
        figure = lettering(str(tick), 38, palette.INK)
        lay(image, (130 - figure.width // 2, _PAPER_CENTRE[1] + round(spot(0, tick).imag)), figure)
    for step in dict.fromkeys((0, steps // 2, steps)):
        across = _PAPER_CENTRE[0] + round(spot(step / steps, scale[0]).real)
        letter(image, (across, 430), str(step), 38, palette.INK)

    points = [spot(at / (len(values) - 1), value) for at, value in enumerate(values)]
    paper.stroke(points, 7, palette.SIDES[Side.SOUTH])
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        paper.stroke([point], 18, palette.SIDES[Side.SOUTH])
    lay(image, _PAPER_CENTRE, paper.image())
    picture = _board().copy()
    picture.paste(palette.nearest(image), mask=_opaque())
    return encoded(picture)


@cache
def _board() -> Image.Image:
    return Plank(SIZE, 36).image()


@cache
def _opaque() -> Image.Image:
    indices = Image.frombytes("L", SIZE, _board().tobytes())
    return indices.point([255 * (index != palette.CLEAR) for index in range(256)], "1")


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
