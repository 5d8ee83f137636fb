import io

import pytest
from PIL import Image, ImageSequence

from bot.games.catalogue import VARIANTS
from bot.games.events import Sown
from bot.games.outcome import Outcome, Reason
from bot.games.position import Line
from bot.games.sides import Side
from bot.render.drawing import gif
from bot.render.replay import animation
from bot.render.replay.animation import replay_gif
from bot.render.scenes import image_of, png_of, scene_of
from tests.bot.render.boards import D_CAPTURES, scene
from tests.bot.render.test_whole_games import GAMES

KALAH = VARIANTS["kalah"]


def longest(variant):
    games = (game["steps"] for game in GAMES if game["variant"] == variant)
    return [move for move, _ in max(games, key=len)]


def opened(file):
    return Image.open(io.BytesIO(file))


def seen(picture):
    page = Image.new("RGBA", picture.size, "magenta")
    return Image.alpha_composite(page, picture.convert("RGBA")).tobytes()


def last_frame(file):
    film = opened(file)
    film.seek(film.n_frames - 1)
    return film


def shows(frame, board):
    small = animation._shrunk(image_of(board), frame.width / image_of(board).width)
    above_the_counter = frame.crop((0, 0, *small.size))
    return seen(above_the_counter) == seen(opened(b"".join(gif.looping([(small, 10)]))))


def counters(file):
    frames = ImageSequence.Iterator(opened(file))
    return [seen(each.crop((0, each.height - 30, *each.size))) for each in frames]


def test_a_counter_numbers_the_moves_and_stands_still_during_a_relay():
    assert len(set(counters(replay_gif(Line.of(KALAH, "CFa"))))) == 4
    line = Line.of(VARIANTS["avalanche"], "A")
    start, *relay = counters(replay_gif(line))
    assert len(relay) == len(line.start.play("A").all_of(Sown)) > 1
    assert start != relay[0]
    assert len(set(relay)) == 1


def test_frames_that_hold_only_changes_add_up_to_the_real_pictures():
    boards = [scene(), scene(moves="C"), scene(moves="C"), scene(D_CAPTURES, "D")]
    chunks = list(gif.looping((image_of(board), 500) for board in boards))
    frames = [seen(frame) for frame in ImageSequence.Iterator(opened(b"".join(chunks)))]
    assert frames == [seen(opened(png_of(board))) for board in boards]
    assert len(chunks[1]) < len(chunks[0]) / 3


def test_a_replay_opens_on_its_lines_own_start_and_plays_from_there():
    line = Line(KALAH, KALAH.parse("2,4,8,2,6,2,0/2,4,8,2,6,2,0 s"), ("C",))
    file, played = replay_gif(line), line.start.play("C")
    assert shows(opened(file), scene_of(line.start))
    assert shows(last_frame(file), scene_of(played.position, (played,)))


def test_a_replay_loops_at_a_walking_pace_and_rests_at_the_end():
    film = opened(replay_gif(Line.of(KALAH, "CFa")))
    assert film.info["loop"] == 0
    *moves, rest = (frame.info["duration"] for frame in ImageSequence.Iterator(film))
    assert len(moves) == 3
    assert min(moves) >= 800
    assert rest >= 2 * max(moves)


@pytest.mark.parametrize("moves", ["", "CF"])
def test_a_resigned_game_ends_on_its_winner_seen_from_the_chosen_side(moves):
    outcome = Outcome(Side.NORTH, Reason.RESIGNED)
    end = scene_of(KALAH.after(moves), KALAH.replay(moves)[-1:], Side.NORTH, outcome=outcome)
    assert shows(last_frame(replay_gif(Line.of(KALAH, moves), Side.NORTH, outcome)), end)


@pytest.mark.parametrize("variant", ["kihin", "oware", "intermedium"])
def test_the_longest_games_fit_with_every_move(variant):
    moves = longest(variant)
    file = replay_gif(Line.of(VARIANTS[variant], moves))
    assert len(file) < 2_000_000
    assert opened(file).n_frames == len(moves) + 1


def test_when_shrinking_is_not_enough_moves_go_but_the_ending_stays(monkeypatch):
    monkeypatch.setattr(animation, "MOST_BYTES", 70_000)
    moves = longest("kalah")[:20]
    file = replay_gif(Line.of(KALAH, moves))
    assert len(file) <= 70_000
    assert 2 < opened(file).n_frames < len(moves)
    assert shows(last_frame(file), scene_of(KALAH.after(moves), KALAH.replay(moves)[-1:]))
