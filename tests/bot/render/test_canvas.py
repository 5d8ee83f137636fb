import io

import pytest
from PIL import Image

from bot.games.catalogue import GAMES, VARIANTS
from bot.render.drawing.palette import CLEAR
from bot.render.scenes import image_of, png_of, scene_of


@pytest.mark.parametrize("game", GAMES)
def test_a_png_is_sound_and_small_and_has_the_pixels_of_pillows_own(game):
    scene, theirs = scene_of(VARIANTS[game].start), io.BytesIO()
    image_of(scene).save(theirs, "PNG", compress_level=1, transparency=CLEAR)
    ours = png_of(scene)
    Image.open(io.BytesIO(ours)).verify()
    pixels = [Image.open(file).convert("RGBA").tobytes() for file in (io.BytesIO(ours), theirs)]
    assert pixels[0] == pixels[1]
    assert len(ours) < (130_000 if game == "togyzkumalak" else 90_000)
