"""The app's icon: one pit of the board, with its four seeds."""

import cmath

from PIL import Image

from bot.render.drawing.seeds import bean
from bot.render.drawing.sketch import lay
from bot.render.drawing.wood import Plank

SIZE = 1024

_PIT = 830
"""Leaves a rim of wood when the icon is cropped to a circle."""
_BLEED = 64
"""Cut from each side, to lose the plank's edge: each platform gives an icon its own corners."""
_WOOD_ZOOM, _SEED_ZOOM = 4, 11
_SEEDS = ((0, 13, 212, 243), (1, 1, 212, 333), (2, 5, 212, 63), (3, 9, 212, 153))
"""Each seed's colour and angle, then its distance and bearing in degrees from the middle."""


def draw() -> Image.Image:
    whole, middle = SIZE + 2 * _BLEED, SIZE // 2
    plank = Plank((whole, whole), corner=0, zoom=_WOOD_ZOOM)
    plank.hollow((whole // 2, whole // 2), (_PIT, _PIT), _PIT / 2)
    icon = plank.image().convert("RGBA").crop((_BLEED, _BLEED, _BLEED + SIZE, _BLEED + SIZE))
    for colour, angle, distance, bearing in _SEEDS:
        spot = cmath.rect(distance, cmath.pi * bearing / 180)
        centre = middle + round(spot.real), middle + round(spot.imag)
        lay(icon, centre, bean(colour, angle, _SEED_ZOOM))
    return icon.convert("RGB")
