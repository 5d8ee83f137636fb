"""Mentioning the bot, and writing to it."""

import pytest

from tests.steps import private, public


def bot(world):
    return world.mention(world.THIS_BOT)


@pytest.mark.parametrize("text", ["{bot} play easy", "{bot}: *play* Easy", "play easy {bot}"])
async def test_a_mention_is_a_command(either, text):
    board = public(await either.write("alice", text.format(bot=bot(either))))
    assert "alice 0 – 0 🐣 Pip (Easy)" in board.text
    assert "alice sowed C" in public(await either.write("alice", f"{bot(either)} c")).text


async def test_a_mention_alone_opens_the_menu_and_others_stay_people(world):
    assert "Play a friend" in private(await world.write("alice", bot(world)), "alice").controls
    offer = public(await world.write("alice", f"{bot(world)} challenge {world.mention('bob')}"))
    assert offer.pinged == ("bob",)


async def test_writing_to_it_is_a_command(world):
    own = world.workspace.direct_with(world.workspace.user("alice")).name
    assert "Play the computer" in private(await world.write("alice", "hi", own), "alice").controls
    await world.write("alice", "play easy", own)
    assert "alice sowed C" in public(await world.write("alice", "c", own)).text


@pytest.mark.parametrize(
    "fields", [{"bot_id": "B0"}, {"edited": {"ts": "1"}}, {"subtype": "message_changed"}]
)
async def test_edits_and_what_bots_write_are_ignored(world, fields):
    alice = world.workspace.user("alice")
    await world.slack.write(alice, world.workspace.direct_with(alice), "play", **fields)
    await world.write("alice", "help", world.workspace.direct_with(alice).name)
    assert world.rig.query("SELECT * FROM games") == []


async def test_a_file_that_the_bot_itself_shares_is_no_command(world):
    own = world.workspace.direct_with(world.workspace.user("alice")).name
    assert await world.write(world.THIS_BOT, "play", own) == []
