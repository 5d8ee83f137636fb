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
        screen = await browse(world, "carol", board, "New game", "Computer")
        assert "🦊 Rusty (Medium)" in public(await world.press("carol", screen, "Medium 🦊")).text


async def test_the_last_choices_are_remembered_even_across_a_restart(world):
    choices = "Anyone", "Oware", "Options", "2 hours a move", "South, who starts", "Casual", "Done"
    screen = await browse(world, "alice", await menu(world, "alice"), "Play a friend", *choices)
    table = public(await world.press("alice", screen, "Open a table"))
    assert "Oware. Anyone can join!\nCasual · 2 hours a move · alice plays South" in table.text
    await world.restart()
    again = await browse(world, "alice", await menu(world, "alice"), "Play a friend", "Anyone")
    assert (again.text, again.controls) == (screen.text, screen.controls)


async def test_each_game_offers_its_own_levels(world):
    screen = await browse(world, "alice", await menu(world, "alice"), "Play the computer", "Oware")
    assert screen.slots[:4] == ("Easy 🐣", "Medium 🦊", "Hard 🐺", "Master 🐘")


async def test_picking_yourself_is_refused(world):
    screen = await browse(world, "alice", await menu(world, "alice"), "Play a friend")
    answer = private(await world.pick("alice", screen, "Challenge a friend", "alice"), "alice")
    assert "can't challenge yourself" in answer.text


async def test_the_menu_opens_with_the_games_that_wait_for_you(world):
    await sow(world, await start_game(world), "A")
    waiting = await start_game(world, "alice", "carol")
    screen = await menu(world, "alice")
    assert screen.text.splitlines()[1:] == ["#2 Kalah with carol · your move"]
    await world.press("alice", screen, "Continue v carol")
    assert (world.messages()[-1].game, len(world.messages())) == (2, 2)
    assert world.messages()[-1].id != waiting.id


async def test_the_menu_has_six_buttons_and_leads_a_newcomer_to_a_first_lesson(world):
    screen = await menu(world, "alice")
    assert screen.slots[:2] == ("Play a friend", "Play the computer")
    assert screen.slots[2:] == ("Learn", "Puzzle", "Leaderboard", "More")
    assert "Lesson 1 of" in (await browse(world, "alice", screen, "Learn")).text
    await quick_win(world, "alice", "bob")
    screen = await menu(world, "alice")
    assert "New to it" not in screen.text
    assert "Kalah lessons" in (await browse(world, "alice", screen, "Learn")).text


async def test_every_other_page_is_under_more_and_leads_back(world):
    await quick_win(world, "alice", "bob")
    screen = await menu(world, "alice")
    pages = {
        "My games": "Your games",
        "Tables": "No table is open",
        "My stats": "Stats for alice",
        "History": "Finished games of alice",
        "Tournaments": "no tournament yet",
        "Settings": "Your settings",
        "Help": "The menu leads",
    }
    for label, words in pages.items():
        page = await browse(world, "alice", screen, "More", label)
        assert words in page.text
        assert len(page.text.splitlines()) <= 4
        screen = await browse(world, "alice", page, "Menu")
    question = await browse(world, "alice", screen, "More", "Settings", "My data", "Forget me")
    assert "Yes, forget me" in question.controls


async def test_help_has_every_command_behind_a_button(world):
    topics = private(await world.command("alice", "help"), "alice")
    topics, text = await browse(world, "alice", topics, "Commands"), ""
    for label in [each for each, control in topics.controls.items() if "/help/" in control]:
        page = await browse(world, "alice", topics, label)
        text, topics = text + page.text, await browse(world, "alice", page, "Back")
    assert [name for name in FEATURES.commands if f"/mancala {name}" not in text] == []


async def test_an_open_table_can_be_joined_from_the_menu(world):
    table = public(await world.command("alice", "open"))
    tables = await browse(world, "bob", await menu(world, "bob"), "More", "Tables")
    assert public(await world.press("bob", tables, "Join #1")).id == table.id


async def test_six_pits_hold_their_places_and_an_empty_one_is_off(world):
    board = await sow(world, await start_game(world), "C")
    assert board.slots[:6] == ("A 4", "B 4", "C 0", "D 5", "E 5", "F 5")
    if world.GREYS_OUT:
        assert "C 0" not in board.controls
    else:
        assert "C is empty" in private(await world.press("alice", board, "C 0"), "alice").text


async def test_the_buttons_stay_while_the_computer_thinks(world, monkeypatch):
    monkeypatch.setattr("bot.chat.responder.QUICK_REPLY", 0)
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


async def test_a_win_offers_the_next_level_up_and_a_loss_never_does(world, rig):
    await world.command("alice", "play")
    rig.query("UPDATE games SET start = '0,0,0,0,0,1,30/0,0,0,0,0,0,17 s', practice = 'lesson'")
    won = public(await world.command("alice", "move", move="f"))
    assert won.slots == ("Rematch", "Try Hard", "More", "New game")
    harder = public(await world.press("alice", won, "Try Hard"))
    assert harder.text.startswith("🔵 alice 0 – 0 🐺 Luna (Hard) 🟥")
    lost = await resign(world, "alice", harder)
    assert lost.slots == ("Rematch", "More", "New game")
    more = await browse(world, "alice", lost, "More")
    assert [label for label in more.controls if label.startswith("Try")] == ["Try Medium"]


@pytest.mark.parametrize(
    ("command", "options", "label", "result"),
    [
        ("play", {"level": "perfect", "game": "oware"}, "Try Hard", "🐺 Luna (Hard)"),
        ("challenge", {"user": "alice"}, "Play the computer", "alice to move"),
        ("join", {"code": "0000-0000"}, "Open a table", "Anyone can join"),
        ("resign", {}, "New game", "Who do you want"),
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
