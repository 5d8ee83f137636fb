"""Kihin's glazed cups, seen from a little above."""

from functools import cache

import numpy as np
from PIL import Image

from bot.render.drawing import palette
from bot.render.drawing.lettering import letter
from bot.render.drawing.seeds import heap
from bot.render.drawing.sketch import lay

_SIZE = 112
_FINE = 3
_MOUTH = (49, 34)
_MOUTH_HEIGHT = -19
_FOOT_HEIGHT = 44
_STONES = (88, 70)


def cup(pattern: int, count: int) -> Image.Image:
    image = _empty().copy()
    # Stones lie flat in the cup, so they are foreshortened as its mouth is.
    stones = heap((94, 94), pattern, count).resize(_STONES, Image.Resampling.LANCZOS)
    lay(image, (_SIZE // 2, _SIZE // 2 + _MOUTH_HEIGHT + 1), stones)
    return image


def waiting(count: int) -> Image.Image:
    """A small cup that has no hollow yet."""
    image = _empty().resize((72, 72), Image.Resampling.LANCZOS)
    letter(image, (36, 24), str(count), 36, palette.INK)
    return image


@cache
def _empty() -> Image.Image:
    steps = (np.arange(_SIZE * _FINE, dtype=np.float32) + 0.5) / _FINE - _SIZE / 2
    x, y = steps[None, :], steps[:, None] - _MOUTH_HEIGHT
    wide, deep = _MOUTH
    tall = _FOOT_HEIGHT - _MOUTH_HEIGHT

    mouth = np.hypot(x / wide, y / deep)
    wall = np.where(y > 0, (abs(x / (wide - 1)) ** 2.3 + abs(y / (tall - 4)) ** 2.3) ** 0.43, 9)
    foot = np.hypot(x / 25, (y - tall + 8) / 12)
    inside = 0.62 + 0.16 * x / wide + 0.16 * y / deep

    # From the back to the front, each part over a slightly larger dark one that outlines it.
    light = np.zeros_like(mouth)
    for part, tone in (
        (foot < 0.88, 0.72 - 0.2 * x / 25),
        (wall < 1, 0.0),
        (wall < 0.96, 0.96 - 0.42 * ((x + 16) / 64) ** 2 - 0.16 * (y / tall) ** 3),
        (mouth < 1, np.where(wall < 0.96, 0.5, 0)),
        (mouth < 0.955, 1.0),
        (mouth < 0.85, inside),
    ):
        light = np.where(part, tone, light)
    ink = np.array(palette.INK)
    glaze = ink + (np.array(palette.CREAM) - ink) * light.clip(0, 1)[..., None]
    solid = (mouth < 1) | (wall < 1) | (foot < 1)
    return Image.fromarray(np.dstack([glaze, 255 * solid]).astype(np.uint8)).reduce(_FINE)
