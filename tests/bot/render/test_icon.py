from pathlib import Path

from PIL import Image, ImageChops

from bot.render import icon

SHIPPED = Path(__file__).parents[3] / "docs" / "images" / "icon.png"


def test_the_shipped_icon_is_the_one_that_the_renderer_draws():
    with Image.open(SHIPPED) as shipped:
        assert (shipped.size, shipped.mode) == ((1024, 1024), "RGB")
        differences = ImageChops.difference(shipped, icon.draw()).convert("L").histogram()
    # Another processor may round a few pixels to the next tone.
    assert sum(differences[1:]) < 1000, "run: python -m docs.make_pictures"
