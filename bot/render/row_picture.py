"""The two-row board as a picture."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

if TYPE_CHECKING:
    from bot.render.row_scene import RowScene


@dataclass
class Canvas:
    image: Image.Image

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()


def draw(scene: "RowScene") -> Canvas:
    image = Image.new("L", (240, 120), 255)
    ImageDraw.Draw(image).text((8, 8), str(scene.text()))
    return Canvas(image)
