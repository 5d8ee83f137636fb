"""`private` also checks that nothing was posted or changed in the channel."""

import asyncio

import pytest

from tests.steps import browse, private, public, quick_win, rows_of, sow, start_game, under_more


async def test_only_the_person_challenged_can_answer_and_only_the_host_cancel(world):
    offer = public(await world.command("alice", "challenge", user="bob"))
    for who, label in [("alice", "Accept"), ("carol", "Accept"), ("carol", "Decline")]:
        assert "Only bob can" in private(await world.press(who, offer, label), who).text
    assert "Cancel the challenge" not in (await browse(world, "bob", offer, "More")).controls


async def test_onlookers_and_the_side_not_to_move_change_nothing(world):
    board = await start_game(world)
    assert "aren't playing" in private(await world.press("carol", board, "A 4"), "carol").text
    assert "Resign" not in (await browse(world, "carol", board, "More")).controls
    assert "isn't your turn" in private(await world.press("bob", board, "A 4"), "bob").text
    assert "isn't your turn" in private(await world.command("bob", "move", move="a"), "bob").text


async def test_a_second_press_after_an_extra_turn_is_stale(world):
    board = await start_game(world)
    await sow(world, board, "C")
    for label in ("C 4", "A 4"):
        assert "moved on" in private(await world.press("alice", board, label), "alice").text


async def test_an_illegal_move_says_why_and_lists_the_legal_ones(world):
    await sow(world, await start_game(world), "C")
    empty = private(await world.command("alice", "move", move="c"), "alice")
    assert empty.text == "C is empty. You can play A, B, D, E, F."
    malformed = private(await world.command("alice", "move", move="7"), "alice")
    assert malformed.text == "“7” is not a move. You can play A, B, D, E, F."


async def test_a_misspelt_game_gets_a_suggestion(world):
    answer = private(await world.command("alice", "play", game="kalha"), "alice")
    assert "Did you mean kalah?" in answer.text


async def test_challenging_yourself_or_another_bot_is_explained(world):
    answer = private(await world.command("alice", "challenge", user="alice"), "alice")
    assert "can't challenge yourself" in answer.text
    if world.OTHER_BOT:
        answer = private(await world.command("alice", "challenge", user=world.OTHER_BOT), "alice")
        assert "Other bots" in answer.text


async def test_a_game_is_played_only_in_its_own_channel(world):
    await start_game(world)
    answer = private(await world.command("alice", "move", channel="lounge", move="a"), "alice")
    assert "in other channels" in answer.text
    answer = await world.command("alice", "move", channel="lounge", move="a", number=1)
    assert "played in #general" in private(answer, "alice").text


@pytest.mark.parametrize("name", ["@everyone", "<!channel>", "**x**", "`{0}'--;"])
async def test_names_stay_text_and_ping_nobody(world, name):
    end = await quick_win(world, name, "bob")
    assert f"{name} beats" in end.text
    assert end.pinged == ("bob",)
    ladder = private(await world.command("bob", "leaderboard"), "bob")
    shared = public(await under_more(world, "bob", ladder, "Share"))
    assert (f"🥇 {name} 1066 · 1W 0L" in rows_of(shared), shared.pinged) == (True, ())


async def test_a_resignation_is_asked_again_if_the_game_has_moved_on(world):
    board = await start_game(world)
    question = private(await under_more(world, "bob", board, "Resign"), "bob")
    await sow(world, board, "A")
    again = private(await world.press("bob", question, "Yes, resign"), "bob")
    assert "moved on" in again.text
    assert "alice beats" in public(await world.press("bob", again, "Yes, resign")).text


async def test_a_doubled_press_of_share_posts_once(world):
    await quick_win(world, "alice", "bob")
    ladder = private(await world.command("bob", "leaderboard"), "bob")
    ladder = await browse(world, "bob", ladder, "More")
    await asyncio.gather(world.press("bob", ladder, "Share"), world.press("bob", ladder, "Share"))
    assert sum("🥇" in message.text for message in world.messages()) == 1
