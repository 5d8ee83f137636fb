import inspect
import itertools
import re
from pathlib import Path

import pytest

import bot.chat
from bot.assembly import FEATURES
from bot.chat import actions
from bot.chat.platform import Account
from bot.chat.text import Style, Words, say
from bot.games.catalogue import DEFAULT
from bot.games.sides import Side
from tests.steps import private, start_game

BOB = Account("bob", "bob")


def test_arguments_may_come_in_any_order_case_and_width():
    expected = {"user": BOB, "game": DEFAULT, "side": Side.SOUTH, "casual": True}
    for words in itertools.permutations([BOB, "MANCALA", "Ｓｏｕｔｈ", "casual"]):
        assert FEATURES.commands["challenge"].read_words(words) == expected


def test_in_a_move_a_bare_digit_is_a_pit_and_a_hash_marks_the_game():
    assert FEATURES.commands["move"].read_words(["#12", "3"]) == {"move": "3", "number": 12}


@pytest.mark.parametrize("command", FEATURES.commands.values(), ids=FEATURES.commands)
def test_each_handler_takes_its_commands_options(command):
    signature = inspect.signature(command.handler)
    assert signature.bind(None, **{option.name: None for option in command.options})
    assert signature.bind(None, **{o.name: None for o in command.options if o.required})


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/mancala chalenge @bob", "Did you mean challenge?"),
        ("/mancala lead", "Did you mean leaderboard?"),
        ("/mancala play eazy", "Did you mean easy?"),
        ("/mancala play south north", "Choose “south” or “north”, not both."),
        ("/mancala challenge", "Whom do you want to challenge?"),
        ("/mancala challenge bob", "Type @ and pick"),
        ("/mancala move", "Usage: /mancala move MOVE"),
        ("/mancala games now", "I don't know “now”"),
        ("/mancala board", "You have no game in play"),
        ("/mancala board 99", "There is no game #99"),
        ("/mancala stats @mancala", "Bots have no stats"),
        ("/mancala stats @carol", "No games yet"),
    ],
)
async def test_bad_input_is_explained(terminal, line, answer):
    assert answer in private(await terminal.type(f"alice: {line}"), "alice").text


@pytest.mark.parametrize(
    "control",
    [
        "",
        "x",
        "mancala/",
        "mancala/fly/1",
        "mancala/move/1",
        "mancala/accept/-1",
        "mancala/rules/go/1",
        "mancala/go/open",
        f"mancala/accept/{'9' * 30}",
    ],
)
async def test_a_forged_control_is_refused(terminal, control):
    await start_game(terminal)
    answer = private(await terminal.type(f"alice: [id={control}]"), "alice")
    assert "don't know that button" in answer.text


def test_control_ids_keep_their_form():
    assert actions.MOVE.button("C 4", 12, 5, "C").id == "mancala/move/12/5/C"
    assert actions.Press.read("mancala/move/12/5/C", FEATURES.actions).values == (12, 5, "C")


def test_only_the_template_is_read_as_markup():
    assert say("**Hi** {name}", name="**{x}**").spans == (
        Words("Hi", Style.BOLD),
        Words(" "),
        Words("**{x}**"),
    )


@pytest.mark.parametrize("name", FEATURES.commands)
def test_a_handler_has_a_default_for_every_option_that_may_be_left_out(name):
    """mypy checks the options' names and types, but can't see which are required."""
    command = FEATURES.commands[name]
    required = {option.name: None for option in command.options if option.required}
    assert inspect.signature(command.handler).bind("call", **required)


def test_the_chat_reads_games_through_their_properties_and_never_their_stored_record():
    sources = list(Path(bot.chat.__file__).parent.rglob("*.py"))
    assert len(sources) > 20
    assert [
        each.name for each in sources if re.search(r"\.record\b", each.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize(
    "words", ["wait:2h 10m", "10m WAIT=2h", "wait 2h clock:10m", "10m wait: 2h"]
)
def test_an_option_can_be_given_by_name(words):
    assert FEATURES.commands["open"].read_words(words.split()) == {"wait": 7200, "clock": 600}


def test_a_colon_in_a_game_or_a_path_names_no_option():
    assert (
        FEATURES.commands["open"].read_words(["game:kalah:seeds=6"])["game"].id == "kalah:seeds=6"
    )
    assert FEATURES.commands["move"].read_words(["c4:99"]) == {"move": "c4:99"}
