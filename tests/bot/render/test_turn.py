"""The animation of a turn, as Pillow plays it back."""

import io
from itertools import groupby

import pytest
from PIL import Image, ImageSequence

from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import replay, turns_of
from bot.games.sides import Side
from bot.render import turn as turns
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of, scene_of
from bot.render.turn import Turn, turn_gif
from tests.steps import recorded_moves

KALAH = VARIANTS["kalah"]


def turn_of(start, moves, bottom=Side.SOUTH):
    history = replay(start, moves)
    return Turn.of(start, history, scene_of(history[-1].position, history, bottom))


def frames_of(gif):
    playing = ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    return [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in playing]


def still_of(scene):
    return Image.open(io.BytesIO(png_of(scene))).convert("RGB").tobytes()


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("game", GAMES)
def test_it_begins_and_ends_on_the_present_position_and_never_loops(game, bottom):
    start = VARIANTS[game].start
    history = replay(start, recorded_moves(game, "south"))
    ending = turns_of(history)[-1]
    before = history[-len(ending) - 1].position
    for turn in (
        turn_of(start, [played.move for played in history[:2]], bottom),
        turn_of(before, [played.move for played in ending], bottom),
    ):
        gif = turn_gif(turn)
        (first, first_ms), *between, (last, last_ms) = frames_of(gif)
        assert first == last == still_of(turn.after)
        assert (first_ms, last_ms >= 60_000) == (20, True)
        assert len({pixels for pixels, _ms in between}) > 3
        assert "loop" not in Image.open(io.BytesIO(gif)).info


def test_seeds_leave_their_pit_and_land_one_by_one():
    shown = [
        cells[:7] for cells, _ in groupby(b.scene.cells for b in turn_of(KALAH.start, "C").beats())
    ]
    assert shown == [
        (4, 4, 4, 4, 4, 4, 0),
        (4, 4, 0, 4, 4, 4, 0),
        (4, 4, 0, 5, 4, 4, 0),
        (4, 4, 0, 5, 5, 4, 0),
        (4, 4, 0, 5, 5, 5, 0),
        (4, 4, 0, 5, 5, 5, 1),
    ]


def test_a_capture_is_seen_before_it_reaches_the_store():
    start = KALAH.parse("1,0,4,4,4,4,0/4,4,4,4,7,12,0 s")
    shown = [
        (b.scene.cells[1], b.scene.cells[11], b.scene.cells[6]) for b in turn_of(start, "A").beats()
    ]
    assert (1, 7, 0) in shown
    assert shown.index((1, 7, 0)) < shown.index((0, 0, 0))


def longest_relay():
    start = VARIANTS["avalanche"].start
    history = replay(start, recorded_moves("avalanche", "south"))
    return turn_of(start, [played.move for played in history])


def test_a_long_turn_is_sped_up_to_eight_seconds():
    _first, *between, _last = frames_of(turn_gif(longest_relay()))
    assert 7500 < sum(ms for _pixels, ms in between) <= 8200


def test_a_file_that_would_be_too_large_has_fewer_frames(monkeypatch):
    turn = longest_relay()
    monkeypatch.setattr(turns, "MOST_BYTES", limit := len(turn_gif(turn)) // 2)
    assert len(gif := turn_gif(turn)) <= limit
    assert frames_of(gif)[-1][0] == still_of(turn.after)


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_survives_a_url(game):
    turn = turn_of(VARIANTS[game].start, recorded_moves(game, "south")[:4])
    assert turn_gif(unpack(pack(turn))) == turn_gif(turn)
