"""The fields of `chat --json`."""

import json

import pytest

from adapters.terminal.display import as_json


@pytest.fixture
def say(terminal):
    async def say(line):
        return json.loads(as_json(await terminal.terminal.enter(line)))

    return say


async def test_a_board_names_its_game_and_players_and_lays_out_every_control(say):
    [offer] = await say("alice: challenge @bob north")
    await say("bob: [Accept]")
    [board] = await say("bob: c")
    assert (board["game"], board["deleted"]) == (1, False)
    assert board["players"] == offer["players"] == {"south": "bob", "north": "alice"}
    assert [pit["enabled"] for pit in board["rows"][0]] == [True, True, False, True, True, True]
    assert "C 0" not in [control["label"] for control in board["controls"]]


async def test_sides_that_are_drawn_stay_secret(say):
    [offer] = await say("alice: challenge @bob")
    assert (offer["game"], offer["players"], offer["position"]) == (1, None, None)


async def test_a_deleted_message_is_listed_once_and_empty(say):
    [old] = await say("alice: play")
    new, gone = await say("alice: board")
    assert (gone["id"], gone["deleted"], gone["game"]) == (old["id"], True, 1)
    assert (gone["controls"], gone["rows"], gone["position"]) == ([], [], None)
    assert new["position"] == old["position"]


@pytest.mark.parametrize("press", ["[Challenge] @Bob", "[id={id}] @Bob", "challenge a friend @Bob"])
async def test_a_person_is_picked_after_the_control(say, press):
    await say("alice: menu")
    [screen] = await say("alice: new game")
    [picker] = [control for control in screen["controls"] if control.get("picks") == "person"]
    assert "Pick a person" in (await say(f"alice: [id={picker['id']}]"))[0]["text"]
    [picked] = await say("alice: " + press.format(**picker))
    assert (picked["id"], "against Bob" in picked["text"]) == (screen["id"], True)
