"""Only a channel is mentioned as one."""

import pytest

from harness.slack.blocks import read
from harness.slack.workspace import Room
from tests.steps import private, start_game


async def listings(world):
    """The game's line in each place that lists it, after a restart has emptied every cache."""
    await world.restart()
    shown = [private(await world.type("alice", text, "lounge"), "alice") for text in ("games", "")]
    shown.append(await world.open_home("alice"))
    return [next(line for line in each.text.splitlines() if "#1" in line) for each in shown]


@pytest.mark.parametrize(
    ("room", "where"),
    [(Room.PUBLIC, "#den"), (Room.PRIVATE, "#den"), (Room.GROUP_DM, "direct message")],
)
async def test_a_listed_game_says_who_it_is_with_and_where(world, room, where):
    world.workspace.channel("den", room)
    await start_game(world, channel="den")
    assert await listings(world) == [f"#1 Kalah with bob · your move · {where}"] * 3


async def test_so_does_one_in_the_persons_conversation_with_the_bot(world):
    own = world.workspace.direct_with(world.workspace.user("alice"))
    await world.type("alice", "play easy", own.name)
    line = "#1 Kalah with 🐣 Pip (Easy) · your move"
    assert await listings(world) == [f"{line} · direct message"] * 2 + [line]


async def test_a_refusal_links_to_the_conversation(world):
    group = world.workspace.channel("trio", Room.GROUP_DM)
    await start_game(world, channel="trio")
    refusal = private(await world.type("alice", "move a #1"), "alice")
    assert refusal.text == "That game is played in a private conversation, not here."
    assert read(refusal.raw.blocks, str).links == [f"https://loopback.invalid/archives/{group.id}"]
