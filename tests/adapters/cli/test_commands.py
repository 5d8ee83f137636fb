import json
import re
import subprocess

import pytest
from filelock import FileLock
from PIL import Image
from typer.main import get_command

from adapters.cli.commands import app, run
from tests.adapters.cli.conftest import COMMAND
from tests.steps import recorded_moves

NOWHERE = "http://127.0.0.1:9"  # for runs that must stop before they dial


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_position_answers_in_json_and_draws(mancala, tmp_path):
    result = mancala(
        "position", "kalah", *recorded_moves("kalah", "draw"), "--json", "--png", "b.png"
    )
    assert json_lines(result) == [{"position": "0,0,0,0,0,0,24/0,0,0,0,0,0,24 -", "winner": "draw"}]
    with Image.open(tmp_path / "b.png") as picture:
        assert picture.format == "PNG"


def test_position_answers_each_input_line_even_after_a_bad_one(mancala):
    result = mancala("position", "kalah", "-", typed="\nC C\nc ６\n")
    assert json_lines(result) == [
        {"position": "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s", "winner": None},
        {"error": "Move 2: C is empty. You can play A, B, D, E, F."},
        {"position": "4,4,0,5,5,0,2/5,5,5,5,4,4,0 n", "winner": None},
    ]
    assert result.returncode == 2


def test_perft_prints_the_count(mancala):
    assert mancala("perft", "kalah", "4").stdout == "942\n"


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ("position kalha", {}, "Did you mean kalah?"),
        ("position kalah C C", {}, "Move 2: C is empty"),
        ("position kalah --png no/such/b.png", {}, "Can't write no/such/b.png"),
        ("perft kalah -1", {}, "DEPTH"),
        ("perft kalah 40", {}, "too long"),
        ("fly", {}, "No such command"),
        ("backup copy", {}, "no such file"),
        ("serve", {}, "DISCORD_TOKEN"),
        ("serve", {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_API_URL": NOWHERE}, "SLACK_APP_TOKEN"),
        ("serve", {"MANCALA_WORKERS": "many"}, "MANCALA_WORKERS"),
        ("chat", {"MANCALA_DATABASE": "."}, "MANCALA_DATABASE"),
    ],
)
def test_bad_input_exits_2_with_one_line(mancala, arguments, settings, cause):
    result = mancala(*arguments.split(), **settings)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_second_server_on_one_database_is_refused(mancala, tmp_path):
    with FileLock(tmp_path / "db.lock"):
        result = mancala("serve", DISCORD_TOKEN="x", DISCORD_API_URL=NOWHERE)
    assert "Another `mancala serve`" in result.stderr


def test_json_chat_answers_each_line_before_the_next_is_sent(environment, tmp_path):
    with subprocess.Popen(
        [*COMMAND, "chat", "--json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        cwd=tmp_path,
    ) as chat:

        def say(line):
            chat.stdin.write(line + b"\n")
            chat.stdin.flush()
            return json.loads(chat.stdout.readline())

        assert say(b"") == []
        [board] = say(b"alice#lounge: /mancala play easy")
        [reply] = say(b"alice#lounge: [A]")
        [refusal] = say(b"bob: \xff\xfe")
        assert chat.communicate() == (b"", None)
    assert chat.returncode == 0
    assert board["position"] == "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s"
    assert board["controls"][0] == {"id": "mancala/move/1/0/A", "label": "A 4"}
    assert (reply["id"], reply["channel"], reply["private_to"]) == (board["id"], "lounge", None)
    assert "🐣 Pip (Easy) sowed" in reply["text"]
    assert (refusal["private_to"], refusal["position"]) == ("bob", None)


def test_a_person_is_greeted_and_finds_their_game_again(mancala):
    first = mancala(typed="play the computer\noptions\nsouth\ndone\neasy\nc\nquit\n")
    assert "Sow seeds" in first.stdout
    assert "sowed C, moves again" in first.stdout
    assert "sowed C, moves again" in mancala().stdout


def test_doctor_reports_on_the_database_without_creating_it(mancala, tmp_path):
    assert "will be created" in mancala("doctor").stdout
    mancala("chat", "--json")
    assert "is sound" in mancala("doctor").stdout
    (tmp_path / "db").write_text("rubbish " * 100)
    result = mancala("doctor")
    assert (result.returncode, "FAIL  Database" in result.stdout) == (1, True)


def test_the_slack_manifest_declares_the_command(mancala):
    manifest = json.loads(mancala("slack-manifest").stdout)
    assert manifest["features"]["slash_commands"][0]["command"] == "/mancala"


@pytest.mark.parametrize("command", [[], *([name] for name in get_command(app).commands)])
def test_help_shows_flags_as_flags(command, capsys):
    assert run([*command, "--help"]) == 0
    shown = capsys.readouterr().out
    assert re.search("-h, --help +Show this message", shown)
    assert "bool" not in shown
