import pytest
from rich.console import Console

from adapters.terminal.display import show
from adapters.terminal.lines import Line, read_line
from tests.steps import private, public, sow, start_game


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("c", Line("you", "general", "c")),
        ("bob: [Accept]\r\n", Line("bob", "general", "[Accept]")),
        ("carol#Lounge:/mancala games", Line("carol", "lounge", "/mancala games")),
        ("太郎：　ｃ", Line("太郎", "general", "c")),
        ("play kalah:seeds=3", Line("you", "general", "play kalah:seeds=3")),
        ("[id=mancala/rules/kalah:x/1]", Line("you", "general", "[id=mancala/rules/kalah:x/1]")),
    ],
)
def test_a_line_may_name_its_speaker_and_channel(typed, line):
    assert read_line(typed, "you") == line


@pytest.mark.parametrize(
    "typed", ["c", "3", "[C]", "[c 4]", "C 4", "move c", "/move C", "/MANCALA  move  c"]
)
async def test_there_are_many_ways_to_type_a_move(terminal, typed):
    await start_game(terminal)
    assert "sowed C" in public(await terminal.type(f"Alice: {typed}")).text


async def test_a_label_can_be_typed_bare_and_pressed_after_a_restart(terminal):
    await terminal.type("alice: challenge @Bob")
    await terminal.restart()
    assert "to move" in public(await terminal.type("bob: accept")).text


async def test_a_label_that_is_not_there_lists_those_that_are(terminal):
    await sow(terminal, await start_game(terminal), "C")
    answer = private(await terminal.type("alice: [C]"), "alice")
    assert "You can press A 4, B 4, D 5" in answer.text


async def test_private_controls_and_other_channels_are_out_of_reach(terminal):
    await start_game(terminal)
    await terminal.type("alice: resign")
    assert "No button" in private(await terminal.type("bob: [Yes]"), "bob").text
    assert "No button" in private(await terminal.type("alice#lounge: [Yes]"), "alice").text


async def test_names_are_not_read_as_terminal_markup(terminal):
    offer = public(await terminal.type("x[red]y\x1b[2J: challenge @bob"))
    console = Console(record=True, width=200)
    show(console, offer.raw, "bob")
    assert "x[red]y[2J challenges you" in console.export_text()


async def test_letter_case_makes_no_new_person_and_renames_nobody_else(terminal):
    await start_game(terminal)
    await terminal.type("alice: resign")
    await terminal.type("carol: stats @BOB")
    assert "bob beats" in public(await terminal.type("Alice: y")).text


async def test_a_half_made_path_can_be_typed_on_after_a_restart(terminal):
    await start_game(terminal, game="intermedium")
    for word in ("c4", "ne"):
        await terminal.type(f"alice: {word}")
    await terminal.restart()
    assert "c4-d5-e6" in private(await terminal.type("alice: e6"), "alice").text


async def test_whoever_has_the_keyboard_manages_the_server(terminal, monkeypatch):
    given = []

    async def typed(request, words):
        given.append(await request.manages_server())

    monkeypatch.setattr(terminal.rig.chat, "typed", typed)
    await terminal.type("bob#lounge: /mancala help")
    assert given == [True]
