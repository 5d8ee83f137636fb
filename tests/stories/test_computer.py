import re

import pytest

from bot.service.people import Venue
from tests.steps import browse, pits, private, public, sow, start_game


async def test_a_whole_game_against_the_computer(world):
    board = public(await world.command("alice", "play", level="easy"))
    while pits(board):
        assert "alice to move" in board.text
        board = public(await world.press("alice", board, pits(board)[0]))
    assert len(board.text.splitlines()) <= 4
    stats = private(await world.command("alice", "stats"), "alice")
    assert re.search(
        "Against Easy: (1W 0L|0W 1L|0W 0L 1D)", (await browse(world, "alice", stats, "Kalah")).text
    )

    await world.press("alice", board, "Rematch")
    assert "🟥 alice to move" in world.messages()[-1].text


async def test_as_north_the_person_sits_at_the_bottom_and_sees_the_computers_whole_turn(world):
    board = public(await world.command("alice", "play", level="hard", side="north"))
    assert "🐺 Luna (Hard) sowed C then" in board.text
    assert [label[0] for label in pits(board)] == list("abcdef")


@pytest.mark.parametrize("game", ["kalah:seeds=6,empty-capture", "kihin", "intermedium"])
async def test_the_computer_plays_every_game(world, game):
    side = "south" if game == "kihin" else "north"
    board = public(await world.command("alice", "play", level="medium", game=game, side=side))
    assert re.search(r"🦊 Rusty \(Medium\) (sowed|left the gap)", board.text)
    assert "alice to move" in board.text


async def test_challenging_this_bot_starts_a_computer_game(world):
    board = public(await world.command("alice", "challenge", user=world.THIS_BOT, side="south"))
    assert "🦊 Rusty (Medium) 🟥" in board.text


async def test_after_a_restart_old_buttons_work(world):
    board = await sow(world, await start_game(world), "C")
    offer = public(await world.command("carol", "challenge", user="bob"))
    await world.restart()
    assert "bob to move" in (await sow(world, board, "F")).text
    assert pits(public(await world.press("bob", offer, "Accept")))


async def test_after_a_restart_a_computer_that_was_thinking_moves(world):
    board = public(await world.command("alice", "play", level="easy"))
    service = world.rig.service
    game = await service.games.game(1)
    alice, place = game.player(game.host), game.seat(game.host).place
    visitor = await service.people.meet(Venue.at(place), alice.user, alice.name)
    await service.moves.play(game.id, game.revision, visitor, "A")  # stored, and then a crash

    await world.restart()
    assert "🐣 Pip (Easy) sowed" in world.latest(board).text
    assert "alice to move" in world.latest(board).text


async def test_master_means_oware_and_is_refused_elsewhere_with_a_way_on(world):
    refusal = private(await world.command("alice", "play", level="master", game="kalah"), "alice")
    assert "Master plays only Oware." in refusal.text
    assert list(refusal.controls) == ["Try Hard", "Try Perfect", "Play Oware"]
    board = public(await world.command("alice", "play", level="master", side="north"))
    assert world.rig.query("SELECT variant FROM games") == [("oware",)]
    assert "🐘 Nana (Master) sowed" in board.text
