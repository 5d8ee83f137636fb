import io
import json
from pathlib import Path

import pytest
from PIL import Image

from bot.games.catalogue import VARIANTS
from bot.games.sides import Side
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of, scene_of
from tests.bot.render.looking import lines

GAMES = json.loads((Path(__file__).parents[2] / "vectors" / "games.json").read_text("utf-8"))


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("variant", ["kihin", "intermedium", "intermedium:published"])
def test_every_board_of_real_games_can_be_shown(variant, bottom):
    games = [game for game in GAMES if game["variant"] == variant]
    assert games
    for game in games[:2] + games[-2:]:
        history = VARIANTS[variant].replay(move for move, _ in game["steps"])
        scenes = [scene_of(played.position, [played], bottom) for played in history]
        for shown in scenes:
            assert unpack(pack(shown)) == shown
            assert all(line.isascii() and len(line) <= 30 for line in lines(shown))
        png = png_of(scenes[-1])
        assert Image.open(io.BytesIO(png)).mode == "P"
        assert len(png) < 150_000
