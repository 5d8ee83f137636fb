"""Exports and erasure go in slices, which let others in and can be taken up again."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot.features.account.service import exports, privacy
from bot.features.account.service.privacy import Privacy
from storage.erasure import Erasure
from storage.exports import Exports
from tests.bot.features.ladder import records
from tests.bot.features.ladder.test_totals import check_career, meet
from tests.rig import DAY
from tests.steps import start_game

ABOUT_PLAYERS = ("seats", "ledger", "ratings", "members", "appearances", "tallies", "streaks")


def cut_short(monkeypatch, method):
    """As if the process were killed during its second slice."""
    real, calls = getattr(Erasure, method), []

    async def once(*arguments):
        calls.append(await real(*arguments))
        if len(calls) == 2:
            raise InterruptedError
        return calls[-1]

    monkeypatch.setattr(Erasure, method, once)


async def test_an_export_in_slices_is_the_same_json_as_one_made_whole(rig, monkeypatch):
    await records.add(rig)
    rig.query("UPDATE games SET variant = 'chess', moves = 'Z' WHERE id % 9 = 0")
    whole = json.loads(await rig.service.use(Privacy).export(await meet(rig, 1)))
    monkeypatch.setattr(exports, "ROWS_AT_ONCE", 7)
    games = rig.query("SELECT game_id FROM seats WHERE player_id = 1 ORDER BY 1")
    for topic in ("games", "rating_changes"):
        assert [(row["game"],) for row in whole[topic]] == games
    export = await rig.service.use(Privacy).export(await meet(rig, 1))
    assert export.decode() == json.dumps(whole, ensure_ascii=False, indent=1)


async def test_exports_share_one_reader_and_a_person_has_one_at_a_time(rig, monkeypatch):
    await records.add(rig)
    real, reading, seen = Exports.rows, [], []

    async def watched(self, player_id, topic, keys):
        reading.append(player_id)
        rows = await real(self, player_id, topic, keys)
        seen.append((topic, *reading))
        reading.remove(player_id)
        return rows

    monkeypatch.setattr(Exports, "rows", watched)
    monkeypatch.setattr(exports, "LARGE", 1000)
    people = [await meet(rig, number) for number in (1, 2, 3)]
    await asyncio.gather(*map(rig.service.use(Privacy).export, people * 4))
    assert {len(each) for each in seen} == {2}
    assert sorted(player for topic, player in seen if topic == "account") == [1, 2, 3]
    late = [player for topic, player in seen if topic in {"games", "wrong_join_codes"}]
    assert late[::2] == late[1::2], "a large export ends before the next goes on"


async def test_someone_half_forgotten_is_out_of_sight_and_the_rest_goes_later(rig, monkeypatch):
    await records.add(rig)
    cut_short(monkeypatch, "erase_part_of_player")
    with pytest.raises(InterruptedError):
        await rig.service.use(Privacy).forget(await meet(rig, 1))
    (game_id,), *_ = rig.query("SELECT game_id FROM seats WHERE player_id = 1")
    seats = (await rig.service.games.game(game_id)).record.seats
    assert 1 not in [seat.player.id for seat in seats if seat.player]
    assert (await meet(rig, 1)).player.id != 1
    await rig.pass_time(0)
    for table in ABOUT_PLAYERS:
        assert rig.query(f"SELECT * FROM {table} WHERE player_id = 1") == []
    assert rig.query("SELECT * FROM tallies WHERE opponent_id = 1") == []
    assert rig.query("SELECT * FROM players WHERE id = 1") == []


@pytest.mark.parametrize("stage", ["erase_games", "erase_part_of_server"])
async def test_a_servers_erasure_is_taken_up_again_and_spares_games_abroad(rig, monkeypatch, stage):
    await records.add(rig, crowd=60)
    abroad = await meet(rig, 4, records.AWAY)
    kept = rig.query("SELECT game_id FROM seats WHERE place_id = 3 ORDER BY 1")
    await rig.service.people.note_presence("terminal", ["home"], present=False)
    rig.now += 31 * DAY
    cut_short(monkeypatch, stage)
    with pytest.raises(InterruptedError):
        await rig.service.use(Privacy).erase_departed()
    assert rig.query("SELECT count(*) > 1 FROM players") == [(1,)]
    await rig.service.use(Privacy).erase_departed()
    assert rig.query("SELECT id FROM games") == kept
    assert rig.query("SELECT user FROM players") == [("p4",)]
    for table in ("ledger", "ratings", "appearances", "tallies", "streaks"):
        assert rig.query(f"SELECT * FROM {table} WHERE place_id < 3") == []
    await check_career(rig, abroad, abroad.player)


async def test_forgetting_ends_every_game_even_a_damaged_one(
    terminal, rig, monkeypatch, logged_errors
):
    monkeypatch.setattr(privacy, "ENDED_AT_ONCE", 1)
    await start_game(terminal)
    for other in ("carol", "dave"):
        await terminal.command("alice", "challenge", user=other)
    rig.query("UPDATE games SET moves = 'Z' WHERE id = 1")
    await terminal.type("alice: forget-me")
    await terminal.type("alice: [Yes, forget me]")
    assert rig.query("SELECT phase, deadline FROM games") == [("cancelled", None)] * 3
    assert rig.query("SELECT 1 FROM players WHERE user = 'alice'") == []
    assert "Game #1 is damaged" in logged_errors()[0]


async def test_the_log_is_emptied_once_a_reader_has_gone_and_nobody_waits_for_it(rig):
    visitor, log = await meet(rig, 1), rig.database.with_name(f"{rig.database.name}-wal")
    with closing(sqlite3.connect(rig.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await rig.service.use(Privacy).forget(visitor)
        assert log.stat().st_size
    async with asyncio.timeout(30):
        while log.stat().st_size:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
