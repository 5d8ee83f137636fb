"""Ways to look at a scene."""

import io

from PIL import Image, ImageChops

from bot.render.scenes import png_of, text_of


def grey(shown):
    """Marks are compared without colour, as some players see them."""
    return Image.open(io.BytesIO(png_of(shown))).convert("RGBA").convert("L")


def change(before, after):
    """The box around every plain difference."""
    return ImageChops.difference(grey(before), grey(after)).point(lambda d: d > 48).getbbox()


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def lines(shown):
    return str(text_of(shown)).split("\n")
