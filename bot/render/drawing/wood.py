"""Carves a board from a plank, lit from the upper left."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.render.drawing import palette
from bot.render.drawing.canvas import Point

Field = NDArray[np.float32]

_FACE = 0.77
_THICKNESS = 12
_BEVEL = 9


class Plank:
    """Holds a brightness for each pixel, which the palette turns into a tone of wood."""

    def __init__(self, size: Point, corner: int, zoom: int = 1) -> None:
        """A bare plank. `zoom` enlarges the grain and the hollows' edges, for a close-up."""
        width, height = size
        self._zoom = zoom
        self._grain = _grain(size, zoom)
        self._light = _FACE + self._grain
        self._light += np.linspace(0.025, -0.025, width, dtype=np.float32)

        face = _distance(size, (width - 2, height - _THICKNESS - 2), corner, -_THICKNESS / 2)
        whole = _distance(size, (width - 2, height - 2), corner)
        bevel = (1 + face / _BEVEL).clip(0, 1) ** 2
        self._light += bevel * (0.24 * _facing_light(face) - 0.08)
        edge = 0.40 + self._grain - 0.014 * face
        self._light += (edge - self._light) * _cover(-face)
        # A dark outline sets the board off from a white page, and hides its edge on a dark one.
        self._light += (0.20 - self._light) * _cover(-whole - 1.5)
        self._outside = whole > 0

    def hollow(self, centre: Point, size: Point, radius: float) -> None:
        """Scoop out a bowl or a trough, whose corners have the given radius."""
        zoom = self._zoom
        margin = 8 * zoom
        width, height = size[0] + 2 * margin, size[1] + 2 * margin
        left, top = centre[0] - width // 2, centre[1] - height // 2
        area = np.s_[top : top + height, left : left + width]
        rim = _distance((width, height), size, radius)
        facing = _facing_light(rim)

        wall = (1 + rim / (0.8 * radius)).clip(0, 1) ** 2
        shadow = (_distance((width, height), size, radius, 11 * zoom) / (14 * zoom) + 0.6).clip(
            0, 1
        )
        bowl = 0.33 + 0.6 * self._grain[area] - wall * (0.17 * facing + 0.03) - 0.08 * shadow
        lip = (1 - rim / (6 * zoom)).clip(0, 1) ** 1.5
        face = self._light[area] - lip * (0.22 * facing + 0.03)
        self._light[area] = face + (bowl - face) * _cover(rim)

    def groove(self, left: int, right: int, y: int) -> None:
        self._light[y - 1 : y + 1, left:right] -= 0.24
        self._light[y + 1 : y + 3, left:right] += 0.10

    def stain(self, centre: Point, size: Point, lighter: float) -> None:
        left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
        area = np.s_[top : top + size[1], left : left + size[0]]
        # The grain is softened too, because lines will be painted over it.
        self._light[area] += lighter - 0.6 * self._grain[area]

    def image(self) -> Image.Image:
        tones = palette.wood_tones(self._light)
        tones[self._outside] = palette.CLEAR
        return palette.indexed(tones)


def _grain(size: Point, zoom: int) -> Field:
    """Growth rings and fibres. They run horizontally, which PNG compresses best."""
    # This generator's numbers are the same in every NumPy release, so the plank is too.
    dice = np.random.RandomState(11)

    def noise(across: int, down: int) -> Field:
        coarse = Image.fromarray(dice.uniform(-1, 1, (down, across)).astype(np.float32))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))

    y = np.arange(size[1], dtype=np.float32)[:, None] / zoom
    rings = (y / 23 + 1.5 * noise(4, 6) + 0.18 * noise(7, 22)) % 1
    late_wood = np.minimum(rings**3, (1 - rings) * 7)
    fibres = 0.026 * noise(3, 11) + 0.014 * noise(4, size[1] // (4 * zoom))
    grain: Field = 0.018 - 0.085 * late_wood + fibres
    return grain


def _distance(field: Point, size: Point, corner: float, lowered: float = 0) -> Field:
    """How far each pixel lies outside a rounded box in the middle of `field`."""
    x = np.abs(np.arange(field[0], dtype=np.float32) - (field[0] - 1) / 2)[None, :]
    y = np.abs(np.arange(field[1], dtype=np.float32) - (field[1] - 1) / 2 - lowered)[:, None]
    x, y = x - size[0] / 2 + corner, y - size[1] / 2 + corner
    beyond: Field = np.hypot(x.clip(min=0), y.clip(min=0)) + np.maximum(x, y).clip(max=0)
    return beyond - corner


def _facing_light(distance: Field) -> Field:
    """1 where a shape's edge faces the light, down to -1 where it faces away."""
    down, across = np.gradient(distance)
    return np.asarray(-0.87 * down - 0.5 * across, np.float32)


def _cover(distance: Field) -> Field:
    return (0.5 - distance).clip(0, 1)
