"""`--from`. These run in this process, because starting the command takes a second."""

import io
import json

import pytest

from adapters.cli.commands import run
from bot.ai.config import SearchConfig
from bot.chat.games.catalogue import presenter_of
from bot.games.catalogue import VARIANTS
from bot.games.errors import Flaw
from bot.games.position import Line
from bot.render.replay.animation import replay_gif
from bot.render.scenes import png_of, scene_of
from bot.render.turn import turn_gif
from tests.bot.games.test_reading import IMPOSSIBLE, KALAH, KIHIN
from tests.rig import TABLE_SEEDS

LATE = "0,0,0,0,2,1,22/1,0,0,0,0,0,22 s"


@pytest.fixture
def command(capsys, monkeypatch, cache_dir):
    class Settings:
        search_config = SearchConfig(cache_dir, TABLE_SEEDS)

    monkeypatch.setattr("adapters.cli.commands._settings", Settings)

    def answer(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return run(list(map(str, arguments))), *capsys.readouterr()

    return answer


def test_moves_are_played_and_drawn_from_the_position(command, tmp_path):
    png, gif = tmp_path / "board.png", tmp_path / "game.gif"
    _, out, _ = command("position", "kalah", "A", "--from", KALAH, "--png", png, "--gif", gif)
    assert "0,5,9,2,6,2,0/2,4,8,2,6,2,0 n" in out
    start = VARIANTS["kalah"].parse(KALAH)
    assert png.read_bytes() == png_of(scene_of(start.play("A").position, [start.play("A")]))
    assert gif.read_bytes() == replay_gif(Line(VARIANTS["kalah"], start, ("A",)))


def test_each_line_of_input_starts_from_it_even_if_it_begins_with_the_gap(command):
    _, out, _ = command("position", "kihin", "--from", KIHIN, "-", typed="\na\n")
    after = VARIANTS["kihin"].after("Aa")
    assert [json.loads(line)["position"] for line in out.splitlines()] == [KIHIN, str(after)]


def test_analyse_values_the_position_and_a_level_plays_from_it(command):
    _, out, _ = command("analyse", "kalah", "--from", LATE, "--json")
    assert json.loads(out) == {"best": "F", "exact": True, "values": {"E": 0, "F": 2}}
    _, out, _ = command("analyse", "kalah", "--from", LATE, "--level", "easy", "-", typed="F\n")
    assert json.loads(out) == {"best": "E"}


def test_every_flaw_has_its_own_one_line_refusal(command):
    samples = {flaw: (variant, typed) for variant, typed, flaw in reversed(IMPOSSIBLE)}
    answers = {command("analyse", variant, "--from", typed) for variant, typed in samples.values()}
    assert len(answers) == len(Flaw)
    assert {(status, out, error.count("\n")) for status, out, error in answers} == {(2, "", 1)}
    assert (2, "", "This variant has 48 seeds, but that position has 143.\n") in answers


def test_a_result_that_the_board_does_not_show_comes_with_a_warning(command):
    status, _, error = command("position", "intermedium", "--from", "a2:2,b3:1/a7:2,b8:1 -")
    assert (status, "guess" in error) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ("--from", "1-0-2-5-1-2-3-1-2-0-0-4-21-6-S", "D"),
        ("--from", "4S,2,2S,1S,3S/1S,1,2S,5S,1S,2S 21 6 S 30", "30.", "D"),
        ("1,0,2,5,1,2,21/3,1,2,0,0,4,6 s", "D", "a", "A"),
        ('[FEN "1-0-2-5-1-2-3-1-2-0-0-4-21-6-S"]\n\n1. D ; wins\na 2. A',),
    ],
)
def test_a_start_is_read_wherever_and_however_it_is_given(command, arguments):
    _, out, _ = command("position", "oware", *arguments, "--json")
    assert json.loads(out) == {"position": "1,0,2,0,2,3,26/4,0,0,0,0,4,6 -", "winner": "south"}


def test_two_different_starts_are_refused(command):
    status, _, error = command("position", "kalah", LATE, "--from", KALAH)
    assert (status, "second starting position" in error) == (2, True)


def test_turn_writes_what_a_board_would_play(command, tmp_path):
    command("position", "kalah", "A", "c", "f", "--turn", tmp_path / "turn.gif")
    kalah = VARIANTS["kalah"]
    history = kalah.replay("Acf")
    figure = presenter_of(kalah).animation(history[0].position, history[1:])
    assert (tmp_path / "turn.gif").read_bytes() == turn_gif(figure.turn)
