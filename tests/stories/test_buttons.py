"""Someone on a phone, who only presses buttons."""

import asyncio

import pytest

from bot.assembly import FEATURES
from tests.steps import browse, private, public, quick_win, resign, sow, start_game


async def menu(world, who):
    return private(await world.command(who, "menu"), who)


async def test_an_onlooker_challenges_a_friend_in_three_presses(world):
    screen = await browse(world, "carol", await start_game(world), "New game")
    screen = private(await world.pick("carol", screen, "Challenge a friend", "dave"), "carol")
    offer = public(await world.press("carol", screen, "Send challenge"))
    assert (offer.pinged, "carol challenges you" in offer.text) == (("dave",), True)


async def test_an_onlooker_plays_the_computer_from_an_offer_a_board_or_a_result(world):
    offer = public(await world.command("alice", "challenge", user="bob"))
    boards = offer, await start_game(world), await quick_win(world, "alice", "bob")
    for board in boards:
        screen = await browse(world, "carol", board, "New game")
        assert "Computer (Medium)" in public(await world.press("carol", screen, "Start")).text


async def test_the_last_choices_are_remembered_even_across_a_restart(world):
    choices = "Anyone", "Oware", "2 hours a move", "Side: Random", "Casual: Off", "Wait: 15 minutes"
    screen = await browse(world, "alice", await menu(world, "alice"), "New game", *choices)
    table = public(await world.press("alice", screen, "Start"))
    assert "Oware. Anyone can join!\nCasual · 2 hours a move · alice plays South" in table.text
    await world.restart()
    again = await browse(world, "alice", await menu(world, "alice"), "New game")
    assert (again.text, again.controls) == (screen.text, screen.controls)


async def test_a_level_that_a_game_lacks_becomes_its_strongest(world):
    screen = await browse(
        world, "alice", await menu(world, "alice"), "New game", "Perfect", "Oware"
    )
    assert ("Computer (Master)" in screen.text, "Perfect" in screen.controls) == (True, False)


async def test_picking_yourself_is_refused(world):
    screen = await browse(world, "alice", await menu(world, "alice"), "New game")
    answer = private(await world.pick("alice", screen, "Challenge a friend", "alice"), "alice")
    assert "can't challenge yourself" in answer.text


async def test_the_menu_opens_with_the_games_that_wait_for_you(world):
    await sow(world, await start_game(world), "A")
    waiting = await start_game(world, "alice", "carol")
    screen = await menu(world, "alice")
    assert screen.text.splitlines()[1:] == ["#2 Kalah with carol · your move"]
    await world.press("alice", screen, "Show #2")
    assert (world.messages()[-1].game, len(world.messages())) == (2, 2)
    assert world.messages()[-1].id != waiting.id


async def test_every_page_is_reached_from_the_menu_and_leads_back(world):
    await quick_win(world, "alice", "bob")
    screen = await menu(world, "alice")
    pages = {
        "New game": "against",
        "My games": "Your games",
        "Tables": "No table is open",
        "How to play": "The board",
        "Leaderboard": "Kalah leaderboard",
        "My stats": "Stats for alice",
        "History": "Finished games of alice",
        "Tournaments": "no tournament yet",
        "Settings": "Just for you",
        "Help": "Starting",
    }
    for label, words in [*pages.items(), ("My stats", "Stats")]:
        page = await browse(world, "alice", screen, label)
        assert words in page.text
        assert len(page.text.splitlines()) <= (20 if label == "Settings" else 9)
        screen = await browse(world, "alice", page, "Menu")
    question = await browse(world, "alice", screen, "Settings", "My data", "Forget me")
    assert "Yes, forget me" in question.controls


async def test_help_has_every_command_behind_a_button(world):
    topics, text = private(await world.command("alice", "help"), "alice"), ""
    for label in [each for each, control in topics.controls.items() if "/help/" in control]:
        page = await browse(world, "alice", topics, label)
        text, topics = text + page.text, await browse(world, "alice", page, "Back")
    assert [name for name in FEATURES.commands if f"/mancala {name}" not in text] == []


async def test_an_open_table_can_be_joined_from_the_menu(world):
    table = public(await world.command("alice", "open"))
    tables = await browse(world, "bob", await menu(world, "bob"), "Tables")
    assert public(await world.press("bob", tables, "Join #1")).id == table.id


async def test_six_pits_hold_their_places_and_an_empty_one_is_off(world):
    board = await sow(world, await start_game(world), "C")
    assert board.slots[:6] == ("A 4", "B 4", "C 0", "D 5", "E 5", "F 5")
    if world.GREYS_OUT:
        assert "C 0" not in board.controls
    else:
        assert "C is empty" in private(await world.press("alice", board, "C 0"), "alice").text


async def test_the_buttons_stay_while_the_computer_thinks(world, monkeypatch):
    thinking, choose = asyncio.Future(), world.rig.pool.choose

    async def watched(*arguments):
        while "thinking" not in (board := world.messages()[0]).text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        if not thinking.done():
            thinking.set_result(board)
        return await choose(*arguments)

    board = public(await world.command("alice", "play", level="easy"))
    monkeypatch.setattr(world.rig.pool, "choose", watched)
    await world.press("alice", board, "A 4")
    assert thinking.result().slots == ("A 0", "B 5", "C 5", "D 5", "E 5", "F 4", *board.slots[6:])


async def test_a_finished_computer_game_offers_the_next_level_up(world):
    end = await resign(world, "alice", public(await world.command("alice", "play", game="oware")))
    harder = public(await world.press("alice", end, "Try Hard"))
    assert "Oware game #2\n🔵 South: alice\n🟥 North: Computer (Hard)" in harder.text
    hardest = public(await world.press("alice", await resign(world, "alice", harder), "Try Master"))
    top = await resign(world, "alice", hardest)
    assert not any(label.startswith("Try") for label in top.controls)


@pytest.mark.parametrize(
    ("command", "options", "label", "result"),
    [
        ("play", {"level": "perfect", "game": "oware"}, "Try Hard", "Computer (Hard)"),
        ("challenge", {"user": "alice"}, "Play the computer", "alice to move"),
        ("join", {"code": "0000-0000"}, "Open a table", "Anyone can join"),
        ("resign", {}, "New game", "against"),
    ],
)
async def test_a_refusal_has_a_button_for_its_next_step(world, command, options, label, result):
    refusal = private(await world.command("alice", command, **options), "alice")
    [answer] = await world.press("alice", refusal, label)
    assert result in answer.text


async def test_a_misspelling_is_mended_by_a_button(world):
    doubt = private(
        await world.command("alice", "challenge", user="bob", game="owaer", clock="30"), "alice"
    )
    offer = public(await world.press("alice", doubt, next(iter(doubt.controls))))
    assert "@bob, alice challenges you to Oware!\nRated · 30 minutes a move" in offer.text
