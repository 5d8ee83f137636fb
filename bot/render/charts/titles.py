"""Axis titles, in the reader's language where a picture or a text chart can show it."""

from collections.abc import Sequence

from PIL import Image

from bot.render.drawing.lettering import can_letter, lettering
from bot.render.drawing.palette import INK
from bot.render.drawing.sketch import lay

_SIZES = (38, 34, 30, 26)
"""At the smallest, a title is about 11 px on a phone."""
_LONGEST = 40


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
    for size in _SIZES if 0 < len(text) <= _LONGEST and can_letter(text) else ():
        drawn = [lettering(line, size, INK) for line in lines]
        widest, height = max(line.width for line in drawn), drawn[0].height
        if widest <= width:
            image = Image.new("RGBA", (widest, height * len(drawn)))
            for nth, line in enumerate(drawn):
                lay(image, (widest // 2, nth * height + height // 2), line)
            return image
    return Image.new("RGBA", (1, 1))
