"""The parts of an animation: a board that holds still, while one thing flies over it."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PIL import Image

from bot.render.drawing.canvas import Point

S_co = TypeVar("S_co", covariant=True)
Flying = tuple[Point, Callable[..., Image.Image], tuple[Hashable, ...]]
"""A spot, and the sprite and details of what is there."""

FRAME = 60
"""Milliseconds. The other times are multiples of it, so that every hop has the same frames."""
GLANCE = 300
"""For the eye to find the board, or to see that the other side is to move."""
PAUSE = 120
HOP = 180
CARRY = 360
"""For a journey across the board."""
STRESS = 420
"""For something that must not be missed, such as a capture."""

_LOFT = 22
"""The height of an arc, in pixels."""


@dataclass(frozen=True, slots=True)
class Flight:
    """`sprite(*details)` on its way from one spot to another, or hovering if they are the same."""

    sprite: Callable[..., Image.Image]
    details: tuple[Hashable, ...]
    start: Point
    end: Point

    @property
    def is_moving(self) -> bool:
        return self.start != self.end

    def at(self, progress: float) -> Flying:
        """The sprite at that share of the way. It sets off and lands gently, along an arc."""
        (x, y), (to_x, to_y) = self.start, self.end
        along = (progress + (1 - math.cos(math.pi * progress)) / 2) / 2
        lift = _LOFT * math.sin(math.pi * progress) * self.is_moving
        spot = round(x + (to_x - x) * along), round(y + (to_y - y) * along - lift)
        return spot, self.sprite, self.details


@dataclass(frozen=True, slots=True)
class Beat(Generic[S_co]):
    """A scene that is shown for a while, with whatever flies over it meanwhile."""

    scene: S_co
    milliseconds: float
    flight: Flight | None = None
