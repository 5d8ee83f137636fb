"""Histories, searches and GIFs all follow a line's own start."""

import io

from PIL import Image

from bot.ai.advice import advise, judge
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import DEFAULT
from bot.games.position import Line
from bot.render.replay.animation import replay_gif
from bot.service.history_cache import history_of
from tests.bot.ai import conftest  # noqa: F401 - it chooses the cache before kernels compile

ENDING = Line(DEFAULT, DEFAULT.parse("0,0,0,0,2,1,21/0,0,0,0,0,3,21 s"))


def test_the_same_moves_from_two_starts_have_two_histories():
    usual, other = history_of(Line.of(DEFAULT, "F")), history_of(ENDING.then("F"))
    assert str(other[-1].position) == "0,0,0,0,2,0,22/0,0,0,0,0,3,21 s"
    assert usual[-1].position == DEFAULT.after("F")


def test_the_computer_plays_advises_and_judges_from_the_start_given():
    assert choose_move(ENDING.then("F"), Level.HARD, seed=0) == "E"
    assert set(advise(ENDING, nodes=None).line) <= {"E", "F"}
    assert judge(ENDING.then("F", "E"), nodes=1000).forced


def test_a_gif_begins_at_the_start_given():
    first_frames = (Image.open(io.BytesIO(replay_gif(line))) for line in (ENDING, Line.of(DEFAULT)))
    assert len({frame.tobytes() for frame in first_frames}) == 2
