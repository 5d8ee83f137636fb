"""Digits and coordinates, in the font that comes with Pillow, made bold."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.render.drawing.palette import Colour
from bot.render.drawing.sketch import lay

_FINE = 3
_WEIGHT = 0.03
_CAPITAL = 0.72


@lru_cache(maxsize=256)
def lettering(text: str, size: int, colour: Colour) -> Image.Image:
    """An image in whose middle a capital or digit would be centred, so baselines agree."""
    glyphs = [_glyph(character, size) for character in text]
    shape = Image.new("L", (sum(glyph.width for glyph in glyphs), glyphs[0].height))
    left = 0
    for glyph in glyphs:
        shape.paste(glyph, (left, 0))
        left += glyph.width
    image = Image.new("RGBA", shape.size, colour)
    image.putalpha(shape)
    return image.reduce(_FINE)


def letter(
    image: Image.Image, centre: tuple[int, int], text: str, size: int, colour: Colour
) -> None:
    lay(image, centre, lettering(text, size, colour))


@lru_cache(maxsize=256)
def _glyph(character: str, size: int) -> Image.Image:
    fine = size * _FINE
    # A font of its own, because FreeType's faces are not safe to share between threads.
    font = ImageFont.load_default(fine)
    stroke = round(fine * _WEIGHT)
    glyph = Image.new("L", (round(font.getlength(character)) + stroke, round(fine * 1.2)))
    baseline = (glyph.width / 2, (glyph.height + fine * _CAPITAL) / 2)
    ImageDraw.Draw(glyph).text(baseline, character, 255, font, "ms", stroke_width=stroke)
    return glyph
