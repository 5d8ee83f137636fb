"""Beans, and the heaps that they make in a hollow."""

import cmath
import math
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice

import numpy as np
from PIL import Image, ImageFilter

from bot.games.sides import Side
from bot.render.drawing import palette
from bot.render.drawing.canvas import Point
from bot.render.drawing.sketch import Sketch

MOST_SHOWN = 72

_LENGTH, _WIDTH = 30, 20
_SPRITE = 44
_FINE = 3
_ANGLES = 16
_SPACING = 23
_TRIES = 800
_HAND, _MOST_IN_HAND = 68, 5


def heap(size: Point, pattern: int, count: int) -> Image.Image:
    """`count` seeds in a hollow of `size`. In one pattern, the n-th seed always lies the same."""
    image = Image.new("RGBA", size)
    for corner, colour, angle in _spots(size, pattern)[:count]:
        image.alpha_composite(bean(colour, angle), corner)
    return image


def handful(side: Side, count: int) -> Image.Image:
    """Seeds on their way, on a disc of the mover's colour."""
    disc = Sketch((_HAND, _HAND))
    disc.box((_HAND, _HAND), _HAND / 2, palette.SIDES[side], palette.WHITE, 3)
    image = disc.image()
    shown = min(count, _MOST_IN_HAND)
    ring = 0 if shown == 1 else 7 + 2 * shown
    for nth in range(shown):
        turns = (nth + 0.2) / shown
        corner = cmath.rect(ring, math.tau * turns) + complex(1, 1) * (_HAND - _SPRITE) / 2
        seed = bean(nth % len(palette.SEEDS), round((turns + 0.15) * _ANGLES) % _ANGLES)
        image.alpha_composite(seed, (round(corner.real), round(corner.imag)))
    return image


@lru_cache(maxsize=64)
def _spots(size: Point, pattern: int) -> tuple[tuple[Point, int, int], ...]:
    """The corner, colour and angle of each seed. Points are complex, from the hollow's middle."""
    dice = random.Random(pattern)
    reach = size[0] / 2 - _LENGTH / 2 - 1
    straight = (size[1] - size[0]) / 2
    points = _in_trough(reach, straight, dice) if straight else _in_bowl(reach, dice)
    spots = []
    colours: list[int] = []
    for point in islice(points, MOST_SHOWN):
        colours = colours or dice.sample(range(len(palette.SEEDS)), len(palette.SEEDS))
        corner = point + complex(size[0] - _SPRITE, size[1] - _SPRITE) / 2
        # Lying roughly around the middle, neighbours touch instead of crossing.
        turns = cmath.phase(point) / math.tau + 0.25 + dice.uniform(-0.13, 0.13)
        angle = round(turns * _ANGLES) % _ANGLES
        spots.append(((round(corner.real), round(corner.imag)), colours.pop(), angle))
    return tuple(spots)


def _in_bowl(reach: float, dice: random.Random) -> Iterator[complex]:
    """Loose rings. The first two share a layer, so that up to twelve seeds can be counted."""
    for seeds, radius in cycle(((4, 0.53), (8, 1.03), (1, 0.1), (6, 0.74), (9, 1.04), (3, 0.36))):
        start = dice.random()
        for nth in dice.sample(range(seeds), seeds):
            turns = start + (nth + dice.uniform(-0.08, 0.08)) / seeds
            yield cmath.rect(reach * radius + dice.uniform(-2, 1), math.tau * turns)


def _in_trough(reach: float, straight: float, dice: random.Random) -> Iterator[complex]:
    """Each seed rolls as near to the middle as it can. When a layer is full, another begins."""
    while True:
        room = np.array(
            [
                complex(dice.uniform(-1, 1) * reach, dice.uniform(-1, 1) * (reach + straight))
                for _ in range(_TRIES)
            ]
        )
        room = room[np.hypot(room.real, (abs(room.imag) - straight).clip(min=0)) <= reach]
        middle = complex(dice.uniform(-12, 12), dice.uniform(-20, 20))
        while room.size:
            spot = complex(room[abs(room - middle).argmin()])
            room = room[abs(room - spot) >= _SPACING]
            yield spot


@lru_cache(maxsize=len(palette.SEEDS) * _ANGLES)
def bean(colour: int, angle: int, zoom: int = 1) -> Image.Image:
    """A glossy bean with an eye in its hollow side, and its shadow. `angle` is in sixteenths."""
    fine = _FINE * zoom
    steps = (np.arange(_SPRITE * fine, dtype=np.float32) + 0.5) / fine - _SPRITE / 2
    turned = (steps[None, :] + 1j * steps[:, None]) * np.exp(-2j * np.pi * angle / _ANGLES)
    along = turned.real / (_LENGTH / 2)
    across = turned.imag / (_WIDTH / 2) - 0.26 * along**2 + 0.08
    inside = 1 - np.abs(along) ** 2.3 - across**2
    height = np.sqrt(inside.clip(min=0))

    down, right = np.gradient(height * 9 * fine)
    length = np.sqrt(down**2 + right**2 + 1)
    lit = ((0.36 * right + 0.55 * down + 0.75) / length).clip(0, 1)
    gloss = ((0.22 * right + 0.36 * down + 0.906) / length).clip(0, 1) ** 50

    eye = np.hypot(along / 0.32, (across - 0.56) / 0.19)
    light = (
        (0.48 + 0.58 * lit).clip(max=1)
        * np.where(eye < 1, 0.42, 1)
        * (0.45 + 5 * inside).clip(0, 1)
    )
    ink = np.array(palette.INK)
    coat = ink + (np.array(palette.SEEDS[colour]) - ink) * light[..., None]
    coat += (255 - coat) * np.maximum(0.6 * gloss, 0.7 * (eye < 0.5))[..., None]
    body = Image.fromarray(np.dstack([coat, 255 * (inside > 0)]).astype(np.uint8)).reduce(_FINE)

    shade = Image.new("L", body.size)
    shade.paste(190, (zoom, 3 * zoom), body)
    image = Image.new("RGBA", body.size, palette.WOOD[0])
    image.putalpha(shade.filter(ImageFilter.GaussianBlur(1.6 * zoom)))
    image.alpha_composite(body)
    return image
