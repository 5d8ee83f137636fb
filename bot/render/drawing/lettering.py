"""Bold lettering: ASCII in the font that comes with Pillow, and the rest in `fonts/`."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.render.drawing.palette import Colour
from bot.render.drawing.sketch import lay

_FINE = 3
_WEIGHT = 0.03
_CAPITAL = 0.72
_TITLE_FONT = Path(__file__).parent / "fonts" / "titles.otf"
_TRIAL_SIZE = 12


@lru_cache(maxsize=256)
def lettering(text: str, size: int, colour: Colour) -> Image.Image:
    """The text as an image, with capitals and digits centred in it so that baselines agree."""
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


def can_letter(text: str) -> bool:
    """Whether there is a glyph for every character. The title font draws a missing one blank."""
    return text.isprintable() and all(
        character.isascii() or _glyph(character, _TRIAL_SIZE).getbbox() for character in text
    )


@lru_cache(maxsize=256)
def _glyph(character: str, size: int) -> Image.Image:
    fine = size * _FINE
    # A font of its own, because FreeType's faces are not safe to share between threads.
    if character.isascii():
        font, stroke = ImageFont.load_default(fine), round(fine * _WEIGHT)
    else:
        font, stroke = (
            ImageFont.truetype(_TITLE_FONT, fine, layout_engine=ImageFont.Layout.BASIC),
            0,
        )
    glyph = Image.new("L", (round(font.getlength(character)) + stroke, round(fine * 1.2)))
    baseline = (glyph.width / 2, (glyph.height + fine * _CAPITAL) / 2)
    ImageDraw.Draw(glyph).text(baseline, character, 255, font, "ms", stroke_width=stroke)
    return glyph
