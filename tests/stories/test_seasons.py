"""Weeks and months, a channel's time zone, and who is on the leaderboard."""

from datetime import UTC, datetime

import pytest

from bot.chat.parsing.zones import COMMON
from bot.features.ladder.service.seasons import Period, Season
from tests.rig import DAY, HOUR
from tests.steps import browse, confirmed, full_win, private, quick_win, rows_of, start_game

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()
"""The first after the rig's clock starts."""


async def until(rig, moment):
    await rig.pass_time(moment - rig.now)


def digests(world):
    return [message for message in world.messages() if message.text.startswith("Mancala, ")]


async def test_a_week_is_ranked_by_buttons_and_ends_in_one_post(world, rig):
    world.promote("alice")
    await world.command("alice", "settings", change="digest week")
    await quick_win(world, "alice", "bob")
    board = private(await world.command("bob", "leaderboard"), "bob")
    week = await browse(world, "bob", board, "This week")
    assert rows_of(week)[1:3] == ["🥇 alice 3 points · 1W 0L", "🥈 bob 0 points · 0W 1L ← you"]
    await until(rig, MONDAY - 1)
    assert digests(world) == []
    await until(rig, MONDAY)
    await world.restart()
    [digest] = digests(world)
    assert "Kalah champion: alice, with 3 points" in digest.text
    assert digest.pinged == ()
    assert "Nobody is on it" in (await browse(world, "bob", digest, "Leaderboard")).text
    stats = private(await world.command("bob", "stats", user="alice"), "bob")
    assert "Kalah champion, week of 2027-01-11" in stats.text
    month = private(await world.command("bob", "leaderboard", period="month"), "bob")
    assert "🥇 alice 3 points · 1W 0L" in rows_of(month)
    await until(rig, MONDAY + 7 * DAY)
    assert len(digests(world)) == 1, "a week with no games posts nothing"


async def test_beating_different_people_scores_more(terminal):
    for _ in range(5):
        await full_win(terminal, "alice", "bob")
    for loser in ("dave", "erin", "frank"):
        await full_win(terminal, "carol", loser)
    week = private(await terminal.type("alice: lb this week"), "alice")
    assert rows_of(week)[1:4] == [
        "🥇 carol 9 points · 3W 0L",
        "🥈 alice 6 points · 5W 0L ← you",
        "🥉 dave 0 points · 0W 1L",
    ]


async def test_a_digest_names_the_climber_the_upset_and_the_solvers(terminal, rig):
    await terminal.type("alice: settings digest monthly")
    await full_win(terminal, "alice", "bob")
    await full_win(terminal, "carol", "alice")
    await solve(terminal, "dave")
    await until(rig, datetime(2027, 2, 1, tzinfo=UTC).timestamp())
    [digest] = digests(terminal)
    for fact in ("2027-01", "2 games", "champion: alice, carol", "climber: carol", "dave (1)"):
        assert fact in digest.text
    assert "Best upset: carol beat alice" in digest.text


async def test_voiding_a_game_takes_back_the_title_but_posts_nothing_more(terminal, rig):
    await terminal.type("alice: settings digest week")
    for winner, loser in (("mallory", "sock"), ("mallory", "sock"), ("alice", "bob")):
        await full_win(terminal, winner, loser)
    await until(rig, MONDAY)
    await confirmed(terminal, "mod", "moderate void @mallory")
    await rig.pass_time(1)
    week = private(await terminal.type("bob: leaderboard week"), "bob")
    assert rows_of(await browse(terminal, "bob", week, "More", "Champions"))[2:] == [
        "2027-01-11 3 alice"
    ]
    assert len(digests(terminal)) == 1


async def test_a_season_ends_at_the_channels_own_midnight(terminal, rig):
    await full_win(terminal, "alice", "bob")
    for change in ("digest week", "zone Asia/Tokyo"):
        await terminal.type(f"alice: settings {change}")
    await until(rig, MONDAY - 9 * HOUR - 1)
    assert digests(terminal) == []
    await until(rig, MONDAY - 9 * HOUR)
    assert len(digests(terminal)) == 1


def test_a_week_in_which_the_clocks_change_is_an_hour_short():
    start, end = Season.at(
        datetime(2027, 3, 12, tzinfo=UTC).timestamp(), Period.WEEK, "America/New_York"
    ).span
    assert end - start == 7 * DAY - HOUR


async def test_a_zone_is_chosen_by_buttons(world):
    world.promote("alice")
    settings = private(await world.command("alice", "settings"), "alice")
    zones = await browse(world, "alice", settings, "This channel", "Time zone")
    assert len(zones.controls) == len(COMMON) + 1
    assert "Time zone: Tokyo" in (await browse(world, "alice", zones, "Tokyo")).text


async def solve(terminal, who):
    puzzle = private(await terminal.type(f"{who}: puzzle"), who)
    day = int(next(iter(puzzle.controls.values())).split("/")[2])
    [(answer,)] = terminal.rig.query(
        "SELECT puzzle ->> '$.answer.line[0]' FROM puzzles WHERE day = ?", day
    )
    return (await terminal.type(f"{who}: [{answer} ]"))[0].text


async def test_the_puzzle_follows_the_zone_and_a_skipped_day_breaks_no_streak(terminal, rig):
    await until(rig, MONDAY + 20 * HOUR)
    assert "streak: 1" in await solve(terminal, "alice")
    await rig.pass_time(DAY)
    await terminal.type("alice: settings zone tokyo")
    assert "streak: 1" in private(await terminal.type("alice: stats"), "alice").text
    solved = await solve(terminal, "alice")
    assert "2027-01-20" in solved
    assert "streak: 2" in solved
    await rig.pass_time(2 * DAY)
    assert "streak: 0" in private(await terminal.type("alice: stats"), "alice").text


async def test_games_and_history_show_the_whole_channel(world):
    await quick_win(world, "alice", "bob")
    await start_game(world, "carol", "dave")
    await start_game(world, "erin", "frank", channel="other")
    mine = private(await world.command("gina", "games"), "gina")
    live = await browse(world, "gina", mine, "Whole channel")
    assert rows_of(live)[1:] == ["#2 Kalah · carol v dave · 0 moves"]
    past = private(await world.command("gina", "history", scope="channel"), "gina")
    assert rows_of(past)[1:] == ["#1 Kalah · alice beat bob"]
    assert (await browse(world, "gina", past, "#1", "Back")).text == past.text


async def test_someone_who_has_left_drops_off_until_they_are_back(world):
    if not world.CAN_BE_LEFT:
        pytest.skip("nobody can leave")

    async def shown(**options):
        return private(await world.command("bob", "leaderboard", **options), "bob").text

    await quick_win(world, "alice", "bob")
    await world.leave_server("alice")
    assert "alice" not in await shown() + await shown(period="week") + await shown(scope="server")
    await world.rejoin_server("alice")
    await world.command("alice", "menu")
    assert "alice" in await shown()


async def test_being_forgotten_neither_takes_points_from_others_nor_gives_them(terminal):
    for loser in ("bob", "carol", "bob", "bob", "bob"):
        await full_win(terminal, "alice", loser)
        await confirmed(terminal, loser, "forget-me")
    assert (
        rows_of(private(await terminal.type("alice: lb week"), "alice"))[1]
        == "🥇 alice 9 points · 5W 0L ← you"
    )


async def test_a_title_outlasts_a_later_ban_and_counts_in_one_week_only(terminal, rig):
    await until(rig, MONDAY - 4 * HOUR)
    for winner, loser in (("alice", "bob"), ("alice", "bob"), ("carol", "dave"), ("erin", "dave")):
        await full_win(terminal, winner, loser)
    await until(rig, MONDAY)
    await terminal.type("mod: settings zone tokyo")
    assert "Nobody is on it" in private(await terminal.type("bob: lb week"), "bob").text
    await confirmed(terminal, "mod", "moderate ban @alice")
    await confirmed(terminal, "mod", "moderate void #4")
    await rig.pass_time(1)
    assert rig.query("SELECT points FROM champions") == [(5,)]


async def test_someone_who_has_left_is_not_crowned(world, rig):
    if not world.CAN_BE_LEFT:
        pytest.skip("nobody can leave")
    for winner, loser in (("alice", "bob"), ("alice", "dave"), ("carol", "bob")):
        await quick_win(world, winner, loser)
    await world.leave_server("alice")
    await until(rig, MONDAY)
    assert rig.query("SELECT points FROM champions") == [(3,)]
