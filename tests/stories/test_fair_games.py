"""Fair starts and matches."""

import pytest

from bot.games.catalogue import VARIANTS
from bot.games.fair import fair_starts
from bot.service.audit import audit
from tests.rig import DAY
from tests.steps import browse, pits, private, public, recorded_moves, resign, sow, start_game

KALAH = VARIANTS["kalah"]


def starts(rig):
    return [start for (start,) in rig.query("SELECT start FROM games ORDER BY id")]


async def test_a_fair_game_says_what_it_is_and_keeps_its_start_through_a_restart(world, rig):
    board = await start_game(world, fair=True)
    [start] = starts(rig)
    assert KALAH.parse(start) in fair_starts(KALAH)
    assert "Fair start" in board.text
    await world.restart()
    seeds = start.split(",")[:6]
    assert pits(board) == [f"{pit} {count}" for pit, count in zip("ABCDEF", seeds, strict=True)]
    end = await resign(world, "alice", await sow(world, board, "A"))
    assert (await browse(world, "bob", end, "More", "Replay")).figure == board.figure


async def test_a_match_is_one_message_whose_total_decides(world, rig):
    board = await start_game(world, match=True)
    moves = recorded_moves("kalah", "south")
    end = KALAH.after(moves)
    won, lost = end.cells[6], end.cells[13]
    second = await sow(world, board, moves)
    assert second.id == board.id
    assert f"game 2 of 2: alice {won}–{lost} bob" in second.text
    await world.restart()
    final = await resign(world, "alice", await sow(world, second, "C", "bob", "alice"))
    assert f"bob beats alice in the match {lost + 48}–{won}" in final.text
    assert [message.id for message in world.messages()] == [board.id]
    assert "alice beats bob" in (await browse(world, "bob", final, "More", "First game")).text
    assert rig.query("SELECT wins, losses FROM ratings") == [(1, 1)] * 4
    assert (await audit(rig.service.games)).faults == []


async def test_a_match_goes_on_where_the_bot_can_only_reply(world):
    if not world.HAS_PRIVATE_CHATS:
        pytest.skip("the bot is in every channel")
    world.add_private_chat("ours", "alice", "bob")
    board = await start_game(world, match=True, channel="ours")
    await sow(world, board, recorded_moves("kalah", "south"))
    [second] = world.messages("ours")
    assert "game 2 of 2" in second.text
    assert "bob sowed C" in (await sow(world, second, "C", "bob", "alice")).text


async def test_the_computer_opens_the_second_game_of_a_match_from_the_same_start(terminal, rig):
    board = public(await terminal.type("alice: play easy fair match"))
    second = await resign(terminal, "alice", board)
    assert "🐣 Pip (Easy) sowed" in second.text
    first_start, second_start = starts(rig)
    assert first_start == second_start is not None


async def test_a_match_goes_on_when_the_computer_ends_the_first_game(terminal, rig):
    await terminal.type("alice: play easy match")
    rig.query("UPDATE games SET start = '1,0,0,0,0,0,23/0,0,0,0,0,1,23 s'")
    await terminal.type("alice: a")
    [board] = terminal.messages()
    assert "game 2 of 2" in board.text
    assert rig.query("SELECT thinking FROM games") == [(0,), (0,)]


async def test_the_second_game_cannot_be_dodged(terminal, rig):
    await resign(terminal, "bob", await start_game(terminal, match=True, clock="1d"))
    assert "can't abort" in private(await terminal.type("alice: abort"), "alice").text
    await terminal.type("bob: a")
    await rig.pass_time(DAY + 1)
    [board] = terminal.messages()
    assert "draw the match 48–48" in board.text
    assert rig.query("SELECT unrated FROM games") == [(None,), (None,)]


async def test_a_match_without_seeds_is_a_point_a_game(terminal):
    board = await start_game(terminal, game="intermedium", match=True)
    await resign(terminal, "bob", board)
    await terminal.type("alice: draw")
    assert "alice beats bob in the match 1½–½" in public(await terminal.type("bob: draw")).text


async def test_aborting_or_being_forgotten_ends_a_match(terminal, rig):
    for leave in ("abort", "forget-me"):
        await start_game(terminal, match=True)
        await terminal.type(f"bob: {leave}")
        await terminal.type("bob: [Yes]")
    assert rig.query("SELECT phase FROM games") == [("finished",)] * 2
    assert (await audit(rig.service.games)).faults == []


async def test_a_channel_can_make_fair_starts_its_default_where_a_game_has_them(terminal, rig):
    await terminal.type("alice: settings fair on")
    for line in ("play", "play usual", "play oware", "open"):
        await terminal.type(f"alice: {line}")
    assert [start is not None for start in starts(rig)] == [True, False, False, True]
    refusal = private(await terminal.type("alice: challenge @bob kihin fair"), "alice")
    assert "a match is fair" in refusal.text


async def test_avalanche_from_buttons_is_always_fair_and_casual(terminal, rig):
    await terminal.type("alice: settings game avalanche")
    menu = private(await terminal.type("alice: menu"), "alice")
    await terminal.press(
        "alice", await browse(terminal, "alice", menu, "Play the computer"), "Easy 🐣"
    )
    await terminal.press(
        "alice", await browse(terminal, "alice", menu, "Play a friend", "Anyone"), "Open a table"
    )
    assert None not in starts(rig)
    assert rig.query("SELECT unrated FROM games") == [("computer",), ("casual",)]


async def test_a_fair_match_is_started_by_buttons_and_a_rematch_is_another(world, rig):
    menu = private(await world.command("alice", "menu"), "alice")
    screen = await browse(
        world, "alice", menu, "Play the computer", "Options", "Fair start", "Match", "Done"
    )
    board = public(await world.press("alice", screen, "Easy 🐣"))
    final = await resign(world, "alice", await resign(world, "alice", board))
    await world.press("alice", final, "Rematch")
    assert rig.query("SELECT leg, start IS NULL FROM games") == [(1, 0), (2, 0), (1, 0)]


async def test_kihin_says_why_a_match_is_the_fair_way(terminal):
    offer = public(await terminal.type("alice: challenge @bob kihin"))
    assert "South wins Kihin with best play, so a match" in offer.text
