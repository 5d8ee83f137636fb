"""Flat shapes with smooth edges, from which signs and pieces are made."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.render.drawing.canvas import Point
from bot.render.drawing.palette import INK, Colour

_FINE = 3


class Sketch:
    """Draws oversize and shrinks, for smooth edges. Points are complex, from the middle."""

    def __init__(self, size: Point) -> None:
        self._image = Image.new("RGBA", (size[0] * _FINE, size[1] * _FINE))
        self._pen = ImageDraw.Draw(self._image)

    def box(
        self, size: Point, corner: float, fill: Colour, edge: Colour = INK, width: int = 2
    ) -> None:
        bounds = self._bounds(complex(*size) / 2)
        self._pen.rounded_rectangle(bounds, corner * _FINE, fill, edge, width * _FINE)

    def arc(self, radius: float, start: float, end: float, width: int, colour: Colour) -> None:
        bounds = self._bounds(complex(1, 1) * (radius + width / 2))
        self._pen.arc(bounds, start, end, colour, width * _FINE)

    def shape(self, points: Iterable[complex], fill: Colour, edge: Colour = INK) -> None:
        corners = [self._at(point) for point in points]
        self._pen.line(corners + corners[:2], edge, 4 * _FINE, "curve")
        self._pen.polygon(corners, fill)

    def stroke(self, points: Iterable[complex], width: int, colour: Colour) -> None:
        """A line with round ends."""
        spots = list(points)
        self._pen.line([self._at(spot) for spot in spots], colour, width * _FINE)
        for spot in spots:
            half = complex(width, width) / 2 - (0.2 + 0.2j)
            self._pen.ellipse((*self._at(spot - half), *self._at(spot + half)), colour)

    def cut_out(self, radius: float) -> None:
        self._pen.ellipse(self._bounds(complex(radius, radius)), (0, 0, 0, 0), INK, 2 * _FINE)

    def image(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def _at(self, point: complex) -> tuple[float, float]:
        width, height = self._image.size
        return (width - 1) / 2 + point.real * _FINE, (height - 1) / 2 + point.imag * _FINE

    def _bounds(self, half: complex) -> tuple[float, float, float, float]:
        return (*self._at(-half), *self._at(half))


def lay(image: Image.Image, centre: Point, sprite: Image.Image) -> None:
    image.alpha_composite(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))
