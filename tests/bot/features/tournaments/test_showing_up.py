"""Those who stay away win nothing, and those who come lose nothing by it."""

import pytest

from bot.features.tournaments.pairing.event import Format
from tests.bot.features.tournaments.steps import (
    FOUR,
    answer,
    begin,
    stage,
    trophies,
    verdicts,
    wait,
)
from tests.rig import MINUTE
from tests.steps import confirmed, rows_of


def withdrawn(rig):
    sql = "SELECT user FROM entries JOIN players ON players.id = player_id WHERE status != 'in'"
    return {user for (user,) in rig.query(sql)}


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("kind", Format)
async def test_if_nobody_moves_nobody_wins_even_with_a_bye(terminal, rig, kind, players):
    await begin(terminal, f"{kind} 1m", FOUR[:players])
    await wait(rig, MINUTE)
    assert (stage(rig), trophies(rig)) == ("finished", {})
    assert set(verdicts(rig)) - {"bye"} == {"not-played"}
    shown = "\n".join(each.text for each in terminal.messages())
    assert ("both forfeit" in shown, "no winner" in shown, "wins" in shown) == (True, True, False)
    table = await answer(terminal, "olga: tournament standings")
    assert [row[0] for row in rows_of(table)[3 : 3 + players]] == ["–"] * players


@pytest.mark.parametrize("sign", ["[I'm here]", "a", "[id=mancala/move/1/{revision}/C]", "draw"])
async def test_north_wins_by_forfeit_after_any_sign_of_being_there(terminal, rig, sign):
    await begin(terminal, "knockout 1m", FOUR[:2])
    [(revision,)] = rig.query("SELECT revision FROM games")
    await terminal.type(f"bob: {sign.format(revision=revision)}")
    await wait(rig, MINUTE)
    assert (verdicts(rig), trophies(rig)) == (["north-forfeit"], {"bob": 1})


async def test_nobody_else_can_say_that_north_is_here(terminal, rig):
    await begin(terminal, "knockout 1m", FOUR[:2])
    assert "make a move" in (await answer(terminal, "alice: [id=mancala/here/1]")).text
    await terminal.type("eve: [id=mancala/here/1]")
    await wait(rig, MINUTE)
    assert verdicts(rig) == ["not-played"]


async def test_saying_so_does_not_spoil_souths_press_or_stand_for_a_move(terminal, rig):
    await begin(terminal, "knockout 1m", FOUR[:2])
    [board] = (each for each in terminal.messages() if "I'm here" in each.controls)
    await terminal.press("bob", board, "I'm here")
    await terminal.press("alice", board, "A 4")
    await wait(rig, MINUTE)
    assert (verdicts(rig), trophies(rig)) == (["south-forfeit"], {"alice": 1})
    assert rig.query("SELECT count(*) FROM ledger") == [(0,)]


async def test_having_played_earlier_does_not_win_a_final_that_both_miss(terminal, rig):
    await begin(terminal, "knockout single 1m")
    for loser in ("dave", "carol"):
        await confirmed(terminal, loser, "resign")
    await wait(rig, MINUTE)
    assert (stage(rig), trophies(rig)) == ("finished", {"carol": 3, "dave": 3})


@pytest.mark.parametrize(
    ("moves", "won"),
    [((), {}), (("alice: a",), {}), (("alice: a", "bob: a"), {"bob": 1, "alice": 2})],
)
async def test_an_opponents_leaving_crowns_only_someone_who_came(terminal, rig, moves, won):
    await begin(terminal, "knockout", FOUR[:2])
    for line in moves:
        await terminal.type(line)
    await confirmed(terminal, "alice", "[id=mancala/ask-leave/1]")
    assert (stage(rig), trophies(rig)) == ("finished", won)


async def test_those_kept_waiting_are_told_get_their_clock_and_may_miss_one_game(terminal, rig):
    players = (*FOUR, "erin", "fred")
    await begin(terminal, "round-robin single 30m", players)
    for loser in ("dave", "erin"):
        await confirmed(terminal, loser, "resign")
    for slow, quick in ("aa", "bb", "cc", "dd"):
        await rig.pass_time(29 * MINUTE)
        for line in (f"alice: {slow}", f"fred: {quick}"):
            await terminal.type(line)
    await confirmed(terminal, "fred", "resign")
    boards = [each for each in terminal.messages() if "Resign" in each.controls]
    assert {who for board in boards for who in board.pinged} == {*players}

    await wait(rig, 30 * MINUTE - 1)
    assert verdicts(rig)[3:] == [None] * 3
    await terminal.type("alice: a")
    await wait(rig, 1)
    assert verdicts(rig)[3:].count("not-played") == 2
    assert withdrawn(rig) == set()


async def test_two_misses_in_a_row_withdraw_a_player_who_keeps_their_points(terminal, rig):
    await begin(terminal, "round-robin single 1m")
    for loser in ("dave", "carol"):
        await confirmed(terminal, loser, "resign")
    await wait(rig, MINUTE)
    assert withdrawn(rig) == set()
    for who in ("carol", "dave"):
        await terminal.type(f"{who}: a")
    await wait(rig, MINUTE)
    assert withdrawn(rig) == {"alice", "bob"}
    assert trophies(rig).keys() & {"alice", "bob"}
    assert "two in a row" in (await answer(terminal, "bob: [id=mancala/my-game/1]")).text
