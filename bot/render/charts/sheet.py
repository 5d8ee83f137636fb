"""What the charts share: paper on a plank, numbered axes, and titles in the reader's language."""

from collections.abc import Mapping, Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.render.drawing import palette
from bot.render.drawing.lettering import can_letter, letter, lettering
from bot.render.drawing.sketch import Sketch, lay
from bot.render.drawing.wood import Plank
from bot.render.text import WIDTH, Stroke

SIZE = (960, 580)
PAPER = (750, 370)
PAPER_CENTRE = (555, 260)
PAPER_LEFT = PAPER_CENTRE[0] - PAPER[0] // 2

_PAPER_FOOT = PAPER_CENTRE[1] + PAPER[1] // 2
_TICK = 12
_FIGURES = 38
_TITLE_SIZES = (38, 34, 30, 26)
"""At the smallest, a title is about 11 px on a phone."""
_LONGEST_TITLE = 40


def blank() -> Image.Image:
    """Paper on the board, in full colour until it is `finished`."""
    sheet, paper = _plank().convert("RGBA"), Sketch(PAPER)
    paper.box((PAPER[0] - 2, PAPER[1] - 2), 14, palette.CREAM)
    lay(sheet, PAPER_CENTRE, paper.image())
    return sheet


def label_step(sheet: Image.Image, across: float, step: int) -> None:
    """Number a step under the paper, `across` from its middle."""
    x = PAPER_CENTRE[0] + round(across)
    ImageDraw.Draw(sheet).line((x, _PAPER_FOOT - 2, x, _PAPER_FOOT + _TICK - 2), palette.INK, 3)
    letter(sheet, (x, _PAPER_FOOT + 34), str(step), _FIGURES, palette.INK)


def label_level(sheet: Image.Image, down: float, text: str) -> None:
    """Label a level to the left of the paper, `down` from its middle."""
    y, figure = PAPER_CENTRE[1] + round(down), lettering(text, _FIGURES, palette.INK)
    ImageDraw.Draw(sheet).line((PAPER_LEFT - _TICK + 2, y, PAPER_LEFT + 2, y), palette.INK, 3)
    lay(sheet, (PAPER_LEFT - 20 - figure.width // 2, y), figure)


def title_steps(sheet: Image.Image, title: str) -> None:
    lay(sheet, (PAPER_CENTRE[0], _PAPER_FOOT + 82), title_image([title], PAPER[0]))


def finished(sheet: Image.Image) -> Image.Image:
    return palette.cut_to(palette.nearest(sheet), _plank())


@cache
def _plank() -> Image.Image:
    return Plank(SIZE, 36).image()


def landmarks(steps: int) -> list[int]:
    """The steps that are numbered under a chart."""
    return sorted({0, steps // 2, steps})


def write_steps(steps: Mapping[int, int], title: str, columns: int) -> list[list[Stroke]]:
    """The numbers and the title under a text chart's last `columns`. `steps` is by column."""
    numbers = ""
    for column, step in sorted(steps.items()):
        figure = str(step)
        numbers = numbers.ljust(min(column - len(figure) // 2, columns - len(figure))) + figure
    margin = Stroke(" " * (WIDTH - columns))
    return [[margin, Stroke(numbers)], [margin, Stroke(title.center(columns))]]


def check_count(titles: Sequence[str], english: Sequence[str]) -> None:
    if titles and len(titles) != len(english):
        raise ValueError(f"can't title {len(english)} axes with {len(titles)} titles")


def in_ascii(titles: Sequence[str], english: Sequence[str], width: int) -> list[str]:
    """The titles for a text chart. English stands in for one that isn't ASCII or doesn't fit."""
    return [
        title if title.isascii() and title.isprintable() and len(title) <= width else fallback
        for title, fallback in zip(titles or english, english, strict=True)
    ]


def title_image(lines: Sequence[str], width: int) -> Image.Image:
    """The lines, centred, as large as fits `width`. Blank if they can't be drawn or don't fit."""
    text = "".join(lines)
    for size in _TITLE_SIZES if 0 < len(text) <= _LONGEST_TITLE and can_letter(text) else ():
        drawn = [lettering(line, size, palette.INK) for line in lines]
        widest, height = max(line.width for line in drawn), drawn[0].height
        if widest <= width:
            image = Image.new("RGBA", (widest, height * len(drawn)))
            for nth, line in enumerate(drawn):
                lay(image, (widest // 2, nth * height + height // 2), line)
            return image
    return Image.new("RGBA", (1, 1))
