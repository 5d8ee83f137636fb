"""Those who stay away win nothing, and those who come lose nothing by it."""

import csv
import re

import pytest

from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.pairing.exports import csv_of
from bot.features.tournaments.service.reports import Reports
from bot.service.people import Venue
from tests.bot.features.tournaments.steps import (
    FOUR,
    answer,
    beat,
    begin,
    stage,
    trophies,
    verdicts,
    wait,
)
from tests.rig import MINUTE
from tests.steps import confirmed, public, rows_of


def withdrawn(rig):
    sql = "SELECT user FROM entries JOIN players ON players.id = player_id WHERE status != 'in'"
    return {user for (user,) in rig.query(sql)}


async def agreed_places(terminal):
    """The top three places, once the announcement, standings, CSV file and trophies agree."""
    rig = terminal.rig
    [result] = (each for each in terminal.messages() if re.match("🏆 .* is over", each.text))
    announced = {
        name: "🥇🥈🥉".index(row[0]) + 1
        for row in rows_of(result)
        for name in re.findall(r"@(\w+)", row)
    }
    table = rows_of(await answer(terminal, "olga: tournament standings"))
    listed = {row.split()[-1].strip("()"): int(row[0]) for row in table if re.match("[123] ", row)}
    asker = await rig.service.people.meet(Venue("terminal", "local", "general"), "olga", "olga")
    file = csv_of((await rig.service.use(Reports).here(asker, 1)).event("?")).decode("utf-8-sig")
    rows = csv.DictReader(file.splitlines())
    exported = {row["name"]: int(row["rank"]) for row in rows if row["rank"] in {"1", "2", "3"}}
    assert announced == listed == exported == trophies(rig)
    assert ("no winner" in result.text) == (1 not in announced.values())
    return announced


async def check_in(terminal, words, players):
    card = public(await terminal.type(f"olga: tournament new {words} 1m start:in 1h"))
    for who in players:
        await terminal.press(who, card, "Join")
    await wait(terminal.rig, 50 * MINUTE)
    for who in players:
        await terminal.type(f"{who}: [id=mancala/enter/1]")
    await wait(terminal.rig, 10 * MINUTE)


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


@pytest.mark.parametrize("words", ["single", ""])
async def test_stalling_on_an_extra_turn_gives_an_absent_opponent_nothing(terminal, rig, words):
    await begin(terminal, f"knockout 1m {words}", FOUR[:2])
    await terminal.type("alice: c")
    await wait(rig, MINUTE)
    assert (verdicts(rig), withdrawn(rig)) == (["not-played"], {"bob"})
    assert any("bob never came" in each.text for each in terminal.messages())
    assert await agreed_places(terminal) == {}


async def test_a_rounds_deadline_gives_an_absent_opponent_nothing(terminal, rig):
    await begin(terminal, "knockout 7d", FOUR[:2])
    await terminal.type("alice: c")
    rig.query("UPDATE tournaments SET deadline = ?", rig.now + MINUTE)
    await wait(rig, MINUTE)
    assert verdicts(rig) == ["not-played"]


@pytest.mark.parametrize("sign", ["[I'm here]", "draw"])
async def test_stalling_on_an_extra_turn_loses_to_an_opponent_who_came(terminal, rig, sign):
    await begin(terminal, "knockout single 1m", FOUR[:2])
    for line in (f"bob: {sign}", "alice: c"):
        await terminal.type(line)
    await wait(rig, MINUTE)
    assert await agreed_places(terminal) == {"bob": 1, "alice": 2}


async def test_in_kihin_it_is_south_who_waits_and_can_say_so(terminal, rig):
    await begin(terminal, "knockout kihin 1m", FOUR[:2])
    assert any("alice, press I'm here" in each.text for each in terminal.messages())
    await terminal.type("alice: [I'm here]")
    await wait(rig, MINUTE)
    assert (verdicts(rig), trophies(rig)) == (["south-forfeit"], {"alice": 1})


@pytest.mark.parametrize("kind", Format)
@pytest.mark.parametrize(("resigner", "absent"), [("alice", "bob"), ("bob", "alice")])
async def test_a_resignation_crowns_nobody_who_never_came(terminal, kind, resigner, absent):
    await begin(terminal, f"{kind} single", FOUR[:2])
    await confirmed(terminal, resigner, "resign")
    assert await agreed_places(terminal) == ({resigner: 2} if kind is Format.KNOCKOUT else {})
    assert absent not in trophies(terminal.rig)


@pytest.mark.parametrize(
    ("players", "semis", "places"),
    [
        (4, [("alice", "dave"), ("bob", "carol")], {"carol": 3, "dave": 3}),
        (3, [("bob", "carol")], {"carol": 3}),
    ],
)
async def test_a_final_that_both_miss_leaves_its_places_empty(
    terminal, rig, players, semis, places
):
    await begin(terminal, "knockout single 1m", FOUR[:players])
    for winner, loser in semis:
        await beat(terminal, winner, loser)
    await wait(rig, MINUTE)
    assert await agreed_places(terminal) == places
    assert "no place" in (await answer(terminal, "bob: [id=mancala/entrant/1/2]")).text


async def test_checking_in_is_enough_for_someone_who_has_only_a_bye(terminal, rig):
    await check_in(terminal, "knockout single", FOUR[:3])
    await terminal.type("bob: a")
    await terminal.type("carol: a")
    for who in ("carol", "bob"):
        await confirmed(terminal, who, "[id=mancala/ask-leave/1]")
    assert await agreed_places(terminal) == {"alice": 1, "bob": 2, "carol": 3}


@pytest.mark.parametrize("kind", Format)
async def test_checking_in_wins_nothing_if_nobody_moves(terminal, rig, kind):
    await check_in(terminal, kind, FOUR[:3])
    await wait(rig, MINUTE)
    assert await agreed_places(terminal) == {}
    assert any("Nobody played" in each.text for each in terminal.messages())


async def test_checking_in_does_not_make_up_for_missing_a_game(terminal, rig):
    await check_in(terminal, "knockout", FOUR[:2])
    await terminal.type("alice: a")
    await wait(rig, MINUTE)
    assert await agreed_places(terminal) == {"alice": 1}


@pytest.mark.parametrize("words", ["single", ""])
@pytest.mark.parametrize(
    ("moves", "unrated"), [("", "too-short"), ("A", "too-short"), ("AaCc", None)]
)
async def test_a_game_is_rated_only_once_both_have_moved_twice(
    terminal, rig, words, moves, unrated
):
    await begin(terminal, words, FOUR[:2])
    for move in moves:
        await terminal.type(f"{'alice' if move.isupper() else 'bob'}: {move}")
    await confirmed(terminal, "bob", "resign")
    assert rig.query("SELECT unrated FROM games WHERE id = 1") == [(unrated,)]
    assert bool(rig.query("SELECT * FROM ledger")) == (unrated is None)


@pytest.mark.parametrize(
    ("moves", "won"),
    [((), {}), (("alice: a",), {"alice": 2}), (("alice: a", "bob: a"), {"bob": 1, "alice": 2})],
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
    for winner, loser in (("carol", "dave"), ("bob", "erin")):
        await beat(terminal, winner, loser)
    for slow, quick in ("aa", "bb", "cc", "dd"):
        await rig.pass_time(29 * MINUTE)
        for line in (f"alice: {slow}", f"fred: {quick}"):
            await terminal.type(line)
    await confirmed(terminal, "fred", "resign")
    boards = [
        each
        for each in terminal.messages()
        if any("/move/" in id_ for id_ in each.controls.values())
    ]
    assert {who for board in boards for who in board.pinged} == {*players}

    await wait(rig, 30 * MINUTE - 1)
    assert verdicts(rig)[3:] == [None] * 3
    await terminal.type("alice: a")
    await wait(rig, 1)
    assert verdicts(rig)[3:].count("not-played") == 2
    assert withdrawn(rig) == set()


async def test_two_misses_in_a_row_withdraw_a_player_who_keeps_their_points(terminal, rig):
    await begin(terminal, "round-robin single 1m")
    for winner, loser in (("alice", "dave"), ("bob", "carol")):
        await beat(terminal, winner, loser)
    await wait(rig, MINUTE)
    assert withdrawn(rig) == set()
    for who in ("carol", "dave"):
        await terminal.type(f"{who}: a")
    await wait(rig, MINUTE)
    assert withdrawn(rig) == {"alice", "bob"}
    assert trophies(rig).keys() & {"alice", "bob"}
    assert "two in a row" in (await answer(terminal, "bob: [id=mancala/my-game/1]")).text
