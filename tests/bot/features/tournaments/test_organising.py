"""Holding tournaments beside other people's, changing them, and holding one every week."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.ai.workers import queue
from tests.bot.features.tournaments.steps import FOUR, answer, begin, wait
from tests.rig import DAY, HOUR, MINUTE, START
from tests.steps import browse, public

NEW_YORK = ZoneInfo("America/New_York")


async def test_other_peoples_far_off_tournaments_keep_nobody_out(terminal, rig):
    await begin(terminal, "name:Running", FOUR[:2])
    for who in ("eve", "mallory", "trudy") * 3:
        await terminal.type(f"{who}: tournament new weekly start:in 89d")
    assert "already have 3" in (await answer(terminal, "eve: tournament new")).text
    card = public(await terminal.type("bob: tournament new weekly"))
    for who, label in (("carol", "Join"), ("dave", "Join"), ("bob", "Start")):
        await terminal.press(who, card, label)
    assert rig.query("SELECT stage FROM tournaments WHERE id > 10") == [("playing",)]
    assert "Running" in (await answer(terminal, "bob: tournament list")).text


@pytest.mark.parametrize("room", [queue.DEEPEST, 2])
async def test_eight_swiss_tournaments_start_together(terminal, rig, monkeypatch, room):
    monkeypatch.setattr(queue, "DEEPEST", room)
    for number in range(8):
        card = public(await terminal.type(f"olga#c{number}: tournament new swiss 3d start:in 1h"))
        for who in FOUR[:2]:
            await terminal.press(who, card, "Join")
    await wait(rig, HOUR)
    assert rig.query("SELECT round FROM tournaments") == [(1,)] * 8


@pytest.mark.parametrize(
    ("first", "times"),
    [
        ("2027-03-07 02:30", ["02:30", "03:30", "02:30"]),
        ("2027-03-14 02:30", ["03:30", "02:30", "02:30"]),
        ("2027-10-31 01:30", ["01:30"] * 3),
        ("2027-10-31 02:30", ["02:30"] * 3),
    ],
)
async def test_a_weekly_start_keeps_its_time_when_the_clocks_change(terminal, rig, first, times):
    rig.now = datetime.fromisoformat(first).timestamp() - 5 * DAY
    await terminal.type(f'olga: tournament new weekly 3d zone:"new york" start:{first}')
    for _week in range(2):
        [(latest,)] = rig.query("SELECT max(starts_at) FROM tournaments")
        await wait(rig, latest - rig.now)
    starts = rig.query("SELECT starts_at FROM tournaments ORDER BY id")
    local = [f"{datetime.fromtimestamp(at, NEW_YORK):%a %H:%M}" for (at,) in starts]
    assert local == [f"Sun {time}" for time in times]


async def test_a_zone_that_is_typed_with_the_time_is_the_tournaments(terminal):
    said = await answer(terminal, "olga: tournament new weekly start:8pm EST")
    assert "It starts Fri, Jan 15, 20:00 (New York)." in said.text


async def test_putting_it_off_during_check_in_keeps_everyone_and_asks_again(terminal, rig):
    card = public(await terminal.type("olga: tournament new 2m start:in 1h"))
    for who in FOUR[:2]:
        await terminal.press(who, card, "Join")
    await wait(rig, 55 * MINUTE)
    await terminal.type("alice: [id=mancala/enter/1]")
    await terminal.type(f"olga: [id=mancala/reschedule/1/{START + DAY:.0f}]")
    await wait(rig, START + DAY - 10 * MINUTE - rig.now)
    assert [each.pinged for each in terminal.messages() if each.pinged] == [FOUR[:2]]


@pytest.mark.parametrize(
    ("at", "cause"), [(START - 1, "in the past"), (START + 91 * DAY, "90 days"), (1e14, "button")]
)
async def test_a_bad_new_time_changes_nothing(terminal, rig, at, cause):
    await terminal.type("olga: tournament new start:in 1h")
    assert cause in (await answer(terminal, f"olga: [id=mancala/reschedule/1/{at:.0f}]")).text
    assert rig.query("SELECT starts_at FROM tournaments") == [(START + HOUR,)]


async def test_once_it_has_started_only_its_name_can_change(terminal, rig):
    await begin(terminal, "name:Cup", FOUR[:2])
    assert "under way" in (await answer(terminal, "olga: [id=mancala/reschedule/1/0]")).text
    for typed, kept in (("x" * 81, "Cup"), ("", "Cup"), ("Big  Cup", "Big Cup")):
        table = await answer(terminal, "olga: tournament standings")
        await terminal.fill(
            "olga", await browse(terminal, "olga", table, "Manage"), "Rename", typed
        )
        assert rig.query("SELECT name FROM tournaments") == [(kept,)]


@pytest.mark.parametrize(("clock", "is_asked"), [("10m", True), ("1d", False)])
async def test_joining_says_whether_one_must_check_in(terminal, clock, is_asked):
    await terminal.type(f"alice: tournament new {clock} start:tomorrow 6pm")
    shown = await terminal.type("bob: [Join]")
    assert ["check in" in each.text for each in shown] == [is_asked, is_asked]  # reply and card
