from unittest.mock import patch

import pytest

from adapters.slack import directory
from adapters.slack.dispatcher import MOST_LOOK_UPS
from adapters.slack.payloads import split
from bot.chat.platform import Account


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("  move\u3000Ｃ\n", ["move", "Ｃ"]),
        ("a&amp;b &lt;@U1&gt; &amp;lt;", ["a&b", "<@U1>", "&lt;"]),
        ("challenge<@U1>south", ["challenge", Account("U1", "U1"), "south"]),
        ("<@W2|Bo &amp; Co><@U1|>", [Account("W2", "Bo & Co"), Account("U1", "U1")]),
        ("<!here> <!subteam^S1|@team> <#C1|lounge>", ["@here", "@team", "#lounge"]),
        ("<http://x.y|x.y> <https://x.y?a&amp;b>", ["x.y", "https://x.y?a&b"]),
    ],
)
def test_text_becomes_words(text, words):
    assert split(text) == words


async def test_the_bare_command_opens_a_menu_whose_buttons_start_a_game(either):
    [menu] = await either.type("alice", "")
    assert menu.private_to == "alice"
    [menu] = await either.press("alice", menu, "Play the computer")
    [board] = await either.press("alice", menu, "Easy 🐣")
    assert board.private_to is None
    assert "🐣 Pip (Easy)" in board.text
    assert menu.id not in either.workspace.messages


async def test_words_come_in_any_order(world):
    bob = world.workspace.user("bob", prefix="W")
    [offer] = await world.type("alice", f"Challenge  casual NORTH<@{bob.id}>kalah")
    assert "Casual · 3 days a move · alice plays North" in offer.text
    assert offer.pinged == ("bob",)


async def test_a_name_is_looked_up_once(world):
    await world.type("alice", "help")
    await world.type("alice", f"stats {world.mention('alice')}")
    assert len(world.slack.calls_to("users.info")) == 1


async def test_the_payloads_name_serves_until_slack_gives_a_better_one(world):
    world.slack.fail_next("users.info", "ratelimited", status=429, retry_after=30)
    [first] = await world.type("alice", "play")
    world.rig.now += 30
    [second] = await world.type("alice", "play")
    assert f"🔵 {world.workspace.user('alice').handle}" in first.text
    assert "🔵 alice" in second.text


async def test_a_game_does_not_wait_for_a_slow_name(world):
    async with world.slack.holding("users.info"):
        with patch.object(directory, "LONGEST_LOOK_UP", 0):
            [board] = await world.type("alice", "play")
    assert world.workspace.user("alice").handle in board.text


async def test_a_command_full_of_mentions_costs_few_look_ups(world):
    crowd = " ".join(world.mention(f"guest{number}") for number in range(10))
    [answer] = await world.type("alice", f"challenge {crowd}")
    assert "not both" in answer.text
    assert len(world.slack.calls_to("users.info")) == 1 + MOST_LOOK_UPS


async def test_the_computer_can_be_played_in_a_direct_message_with_the_bot(world):
    own = world.workspace.direct_with(world.workspace.user("alice")).name
    [board] = await world.type("alice", "play easy", own)
    [after] = await world.press("alice", board, "C 4")
    assert (after.id, after.channel) == (board.id, own)
    assert after.figure != board.figure


async def test_a_workspace_is_greeted_in_the_first_channel_that_invites_the_bot(either):
    bot, alice = either.workspace.bot_user, either.workspace.user("alice").id
    for user, channel in ((alice, "early"), (bot, "general"), (bot, "late")):
        await either.join(user, channel)
    assert [len(either.messages(name)) for name in ("early", "general", "late")] == [0, 1, 0]
    assert "Play a friend" in either.messages()[0].controls
