import base64
import re
import zlib
from dataclasses import replace

import pytest

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.render.packing import pack, unpack
from bot.render.scenes import scene_of
from tests.bot.render.boards import D_CAPTURES, F_ENDS_IT, START, scene
from tests.steps import KALAH


def packed(json: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(json)).decode().rstrip("=")


def test_boards_that_look_alike_share_a_cache_key():
    assert len({scene_of(KALAH.start), scene_of(replace(KALAH.start, moves_made=9))}) == 1


def test_a_seed_sown_and_lifted_again_in_one_turn_is_not_marked():
    after = scene(moves="CF")
    assert after.lifted == (2, 5)
    assert after.gained == (0, 0, 0, 1, 1, 0, 2, 1, 1, 1, 1, 0, 0, 0)


def test_the_final_sweep_is_counted_into_the_stores():
    end = scene(F_ENDS_IT, "F")
    assert (end.turn, end.winner) == (None, Side.SOUTH)
    assert end.gained == (0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 4)


def test_nobody_is_to_move_after_a_resignation():
    end = scene_of(KALAH.start, outcome=Outcome(Side.NORTH, Reason.RESIGNED))
    assert (end.turn, end.winner) == (None, Side.NORTH)


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("line", [(START, ""), (START, "CF"), (D_CAPTURES, "D"), (F_ENDS_IT, "F")])
def test_a_scene_survives_a_short_url(line, bottom):
    before = scene(*line, bottom)
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,220}", pack(before))
    assert unpack(pack(before)) == before


def test_a_url_from_the_first_release_still_opens():
    url = (
        "eJxljcEKg0AMRP9lzjlslbqwvyI9WLu2S2O2rBEP0n83CAXbMpAw4c1kRR-ZJ4S2ojPV5HadGjO2yNusyF8I"
        "OhdBgOSiDxCuWTWPh8OSRGJBkJmZwGnQeLPW2qL3Lslu3Kee3K8M67uXPfkD_XfAwGcSg1DyMuG9AfHDM68"
    )
    assert unpack(url) == scene(D_CAPTURES, "D", Side.NORTH)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a",
        "not a scene",
        "カラハ",
        pack(scene())[:-6],
        pack(scene()) + "AAAA",
        packed(b"[]"),
        packed(b"\xff"),
        packed(b'{"cells":[4,4],"turn":"south"}'),
        packed(b'{"cells":[-1,4,4,4,4,4,0,4,4,4,4,4,4,0],"turn":"south"}'),
        packed(b'{"cells":[4,4,4,4,4,4,0,4,4,4,4,4,4,0],"turn":"south","lifted":[6]}'),
        packed(b'{"cells":[4,4,4,4,4,4,0,4,4,4,4,4,4,0],"turn":"south","kind":"chess"}'),
        packed(b'{"cells":[4,4,4,4,4,4,0,4,4,4,4,4,4,0],"turn":"south"}' + b" " * 300_000),
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match=r"."):
        unpack(text)
