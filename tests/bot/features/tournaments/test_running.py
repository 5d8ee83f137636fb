"""Whatever people do or fail to do, a tournament ends, and fairly."""

import json
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.parsing.moments import read_start
from bot.chat.platform import Undeliverable
from bot.features.account.service.privacy import Privacy
from bot.service.audit import audit
from bot.service.delivery.boards import Obstacle
from tests.bot.features.tournaments.steps import FOUR, answer, beat, begin, stage, verdicts, wait
from tests.rig import DAY, HOUR, MINUTE, START
from tests.steps import browse, confirmed, private, public


async def test_a_pairing_is_a_match_and_a_level_knockout_gets_a_decider(terminal, rig):
    await begin(terminal, "knockout", FOUR[:2])
    for loser in ("alice", "bob"):
        await confirmed(terminal, loser, "resign")
    [decider] = (
        each
        for each in terminal.messages()
        if any("/move/" in id_ for id_ in each.controls.values())
    )
    assert "A draw puts North through" in decider.text
    for who in FOUR[:2]:
        await terminal.type(f"{who}: draw")
    assert rig.query("SELECT trophy FROM entries") == [(2,), (1,)]


@pytest.mark.parametrize(
    ("souths_days", "reason", "verdict"), [(4, "adjudicated", "south"), (6.5, "too-slow", "north")]
)
async def test_at_the_deadline_the_score_decides_unless_the_leader_has_stalled(
    terminal, rig, souths_days, reason, verdict
):
    await begin(terminal, "7d", FOUR[:2])
    for line in ("alice: c", "alice: f", "bob: a"):
        await terminal.type(line)
    for south, north in ("dc", "ad"):
        await rig.pass_time(souths_days * DAY)
        await terminal.type(f"alice: {south}")
        await rig.pass_time((7 - souths_days) * DAY - 1)
        await terminal.type(f"bob: {north}")
    assert verdicts(rig) == [None]
    await rig.pass_time(2)
    assert rig.query("SELECT reason, unrated FROM games") == [(reason, "unfinished")]
    assert (verdicts(rig), stage(rig)) == ([verdict], "finished")


async def test_downtime_is_given_back_to_the_round_and_the_first_move(terminal, rig):
    await begin(terminal, "1m", FOUR[:2])
    [(before,)] = rig.query("SELECT deadline FROM tournaments")
    rig.now += DAY
    await terminal.restart()
    assert rig.query("SELECT deadline FROM tournaments") == [(before + DAY,)]
    assert rig.query("SELECT phase FROM games") == [("playing",)]


@pytest.mark.parametrize("obstacle", [Obstacle.BUSY, Obstacle.NO_PERMISSION])
async def test_no_clock_runs_and_no_other_board_follows_until_a_board_is_shown(
    terminal, rig, obstacle
):
    post = terminal.terminal.transcript.post

    async def failing(venue, screen, key):
        if screen.game:
            raise Undeliverable(obstacle)
        return await post(venue, screen, key)

    terminal.terminal.transcript.post = failing
    await begin(terminal, "1m")
    await rig.pass_time(2 * HOUR)
    assert rig.query("SELECT phase, deadline FROM games") == [("playing", None)]
    terminal.terminal.transcript.post = post
    await rig.pass_time(HOUR)
    assert rig.query("SELECT deadline FROM games") == [(rig.now + MINUTE,)] * 2
    assert verdicts(rig) == [None, None]


async def test_its_games_cannot_be_aborted_and_count_against_no_limit(terminal, rig):
    rig.limits = replace(rig.limits, games=1)
    await terminal.restart()
    await terminal.type("alice: challenge @carol")
    await begin(terminal, "", FOUR[:2])
    assert "can't abort" in (await answer(terminal, "bob: abort #2")).text
    assert "challenges you" in public(await terminal.type("bob: challenge @dave")).text


@pytest.mark.parametrize(
    ("who", "line", "reason"),
    [
        ("dave", "[id=mancala/ask-leave/1]", "resigned"),
        ("dave", "forget-me", "resigned"),
        ("mod", "moderate ban @dave", "aborted"),
        ("olga", "[id=mancala/ask-remove/1] @dave", "aborted"),
    ],
)
async def test_whoever_goes_forfeits_and_is_not_paired_again(terminal, rig, who, line, reason):
    await begin(terminal, "round-robin")
    await confirmed(terminal, who, line)
    assert rig.query("SELECT reason FROM games") == [(reason,), (None,)]
    assert verdicts(rig) == ["south-forfeit", None]
    assert "You are in" not in (await answer(terminal, "dave: [id=mancala/enter/1]")).text
    await confirmed(terminal, "bob", "[id=mancala/ask-leave/1]")
    assert rig.query("SELECT count(*) FROM games WHERE phase = 'playing'") == [(1,)]


async def test_a_result_is_corrected_even_afterwards_but_never_by_its_player(terminal, rig):
    await begin(terminal, "single", FOUR[:2])
    await beat(terminal, "alice", "bob")
    refusal = await answer(terminal, "bob: [id=mancala/correct/1/1/north]")
    assert "of their own" in refusal.text
    table = await answer(terminal, "olga: tournament standings")
    question = await browse(terminal, "olga", table, "Manage", "Correct a result", "alice 1–0 bob")
    await terminal.press("olga", question, "0–1 bob")
    assert any("🥇 @bob" in each.text for each in terminal.messages())
    assert "🥇" not in (await answer(terminal, "alice: stats")).text


async def test_a_no_show_who_is_given_the_win_is_one_no_longer(terminal, rig):
    await begin(terminal, "knockout 1m", FOUR[:2])
    await rig.pass_time(MINUTE)
    await terminal.type("olga: [id=mancala/correct/1/1/south]")
    assert rig.query("SELECT status, trophy FROM entries") == [("in", 1), ("in", 2)]


async def test_an_official_who_plays_cannot_clear_their_own_path(terminal, rig):
    await begin(terminal, "knockout")
    await confirmed(terminal, "alice", "moderate ban @dave")
    assert (
        "of their own"
        in (await answer(terminal, "alice: [id=mancala/correct/1/2/not-played]")).text
    )
    assert verdicts(rig) == [None, None]


async def test_one_whose_channel_stays_shut_is_called_off(terminal, rig):
    async def failing(venue, screen, key):
        raise Undeliverable(Obstacle.NO_PERMISSION)

    await begin(terminal, "round-robin single")
    terminal.terminal.transcript.post = failing
    for loser in ("dave", "carol"):
        await confirmed(terminal, loser, "resign")
    rig.query("UPDATE boards SET failures = 150")
    await rig.pass_time(HOUR)
    assert stage(rig) == "cancelled"


async def test_calling_it_off_aborts_its_games(terminal, rig):
    await begin(terminal, "")
    await confirmed(terminal, "olga", "[id=mancala/ask-end-event/1]")
    assert rig.query("SELECT reason FROM games") == [("aborted",)] * 2
    assert [each.text for each in terminal.messages() if "called off" in each.text]


async def test_a_swiss_takes_a_late_entry_and_exports_its_results(terminal, rig):
    await begin(terminal, "swiss single", ("=1+1", "bob", "carol"))
    assert "from round 2" in (await answer(terminal, "dave: [id=mancala/enter/1]")).text
    await confirmed(terminal, "bob", "resign")
    assert "under way" in (await answer(terminal, "erin: [id=mancala/enter/1]")).text
    assert "had not yet joined" in (await answer(terminal, "dave: [id=mancala/entrant/1/4]")).text
    assert "'=1+1" in (await answer(terminal, "bob: [id=mancala/export-event/1/csv]")).text
    assert "\n001 " in (await answer(terminal, "bob: [id=mancala/export-event/1/trf]")).text
    await terminal.type("dave: export")
    assert json.loads(terminal.downloads("dave")[0])["tournaments"][0]["seed"] == 4


async def test_a_weekly_one_keeps_its_local_time_and_stops_when_nobody_comes(terminal, rig):
    await terminal.type("olga: settings zone new york")
    card = public(await terminal.type("olga: tournament new weekly single 3d 2027-03-05 18:00"))
    for who in FOUR[:2]:
        await terminal.press(who, card, "Join")
    [(first,)] = rig.query("SELECT starts_at FROM tournaments")
    await wait(rig, first - rig.now)
    assert rig.query("SELECT stage FROM tournaments") == [("playing",)]  # no card buries it
    await wait(rig, 3 * DAY + 1)
    for _week in range(4):
        [(latest,)] = rig.query("SELECT max(starts_at) FROM tournaments")
        await wait(rig, max(0, latest - rig.now))
    starts = [
        datetime.fromtimestamp(at, ZoneInfo("America/New_York"))
        for (at,) in rig.query("SELECT starts_at FROM tournaments")
    ]
    assert [(each.day, each.hour) for each in starts] == [(5, 18), (12, 18), (19, 18), (26, 18)]
    cards = [
        each.text
        for each in terminal.messages()
        if "every week" in each.text or "repeated" in each.text
    ]
    assert [text.endswith("won't be repeated.") for text in cards] == [True]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("start:2020-01-01 10:00", "in the past"),
        ("today 07:00", "in the past"),
        ("start:2027-02-30 10:00", "can't read"),
        ("start:2030-01-01 10:00", "90 days"),
        ("18:00 zone:Mars/Olympus", "time zone"),
        (f"name:{'x' * 81}", "81 characters"),
        ("no clock", "needs a clock"),
        ("oware fair", "fair starts"),
        ("swiss knockout", "not both"),
    ],
)
async def test_bad_input_gets_its_cause_and_changes_nothing(terminal, rig, words, cause):
    assert cause in private(await terminal.type(f"olga: tournament new {words}"), "olga").text
    assert rig.query("SELECT * FROM tournaments") == []


async def test_the_limits_on_events_and_players(terminal):
    for _ in range(3):
        card = public(await terminal.type("olga: tournament new round-robin"))
    assert "already have 3" in (await answer(terminal, "olga: tournament new")).text
    assert "at least two" in (await answer(terminal, "olga: [id=mancala/begin/3]")).text
    for number in range(16):
        await terminal.press(f"p{number}", card, "Join")
    assert "full, with 16" in (await answer(terminal, "late: [id=mancala/enter/3]")).text
    assert "no tournament #3" in (await answer(terminal, "late#other: [id=mancala/enter/3]")).text


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("18:00", 10),
        ("7am", 23),
        ("tomorrow 6:30 pm", 34.5),
        ("Fri 8:00", 168),
        ("in 90 min", 1.5),
        ("明日の9時", 25),
        ("2027-01-16T08:00", 24),
    ],
)
def test_a_start_is_read_as_people_type_it(typed, hours):
    """It is 08:00 on a Friday."""
    assert read_start(typed).moment(START, "UTC") == START + hours * HOUR


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE pairings SET verdict = 'north'",
        "UPDATE entries SET trophy = NULL",
        "UPDATE tournaments SET round = 5",
    ],
)
async def test_doctor_notices_damage(terminal, rig, damage):
    await begin(terminal, "single", FOUR[:2])
    await beat(terminal, "alice", "bob")
    rig.query(damage)
    assert [fault[:13] for fault in (await audit(rig.service.games)).faults][:1] == [
        "tournament #1"
    ]
    for table in ("tournament_posts", "pairings", "entries", "tournaments"):
        rig.query(f"DELETE FROM {table}")


async def test_a_server_that_has_gone_takes_its_tournaments_with_it(terminal, rig):
    await begin(terminal, "")
    await rig.chat.removed_from("terminal", "local")
    rig.query("UPDATE servers SET removed_at = 1")
    await rig.service.use(Privacy).erase_departed()
    for table in ("tournaments", "entries", "pairings", "tournament_posts", "players"):
        assert rig.query(f"SELECT * FROM {table}") == []
