import sqlite3
from contextlib import closing

import pytest

from bot.service.ratings.glicko import Rating
from tests.rig import DAY
from tests.steps import (
    private,
    quick_win,
    recorded_moves,
    resign,
    rows_of,
    sow,
    start_game,
    under_more,
)


def test_glickmans_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = Rating(1500, 200, 0.06).after(results)
    assert after.value == pytest.approx(1464.05, abs=0.005)
    assert after.deviation == pytest.approx(151.52, abs=0.005)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_the_volatility():
    assert Rating(1200, 50).after([(Rating(2200, 50), 1)] * 5).volatility > 0.06


def test_time_away_widens_the_deviation_up_to_a_newcomers():
    assert Rating(1500, 50).idle_for(52).deviation == pytest.approx(90.27, abs=0.01)
    assert Rating(1500, 50).idle_for(10_000).deviation == 350


async def test_a_rated_game_has_a_ledger_row_for_each_player_and_scope(terminal, rig):
    await quick_win(terminal, "alice", "bob")
    rows = rig.query(
        "SELECT channel, user, score, round(rating_after) FROM ledger"
        " JOIN places ON places.id = place_id JOIN players ON players.id = player_id"
    )
    assert sorted(rows) == [
        ("", "alice", 1, 1647),
        ("", "bob", 0, 1353),
        ("general", "alice", 1, 1647),
        ("general", "bob", 0, 1353),
    ]


async def test_a_draw_between_equals_favours_north_which_had_the_harder_side(terminal):
    end = await sow(terminal, await start_game(terminal), recorded_moves("kalah", "draw"))
    assert "alice and bob draw 24–24" in end.text
    assert "alice 903 (+103) · bob 934 (+134)" in end.text


async def test_three_moves_by_south_and_one_by_north_are_too_few_to_rate(terminal):
    board = await sow(terminal, await start_game(terminal), "CFaA")
    assert "moved twice" in (await resign(terminal, "bob", board)).text


async def test_if_the_rating_cannot_be_saved_the_game_does_not_end(terminal, rig, logged_errors):
    board = await sow(terminal, await start_game(terminal), "AaCc")
    question = private(await under_more(terminal, "bob", board, "Resign"), "bob")
    with closing(sqlite3.connect(rig.database)) as other:
        other.execute(
            "CREATE TRIGGER t BEFORE INSERT ON ratings BEGIN SELECT raise(ABORT, 'x'); END"
        )
    answer = private(await terminal.press("bob", question, "Yes, resign"), "bob")
    assert "nothing changed" in answer.text
    assert len(logged_errors()) == 1
    assert rig.query("SELECT phase, (SELECT count(*) FROM ledger) FROM games") == [("playing", 0)]


async def test_the_leaderboard_is_paged_and_always_shows_the_askers_row(terminal):
    for number in range(6):
        await quick_win(terminal, f"winner{number}", f"loser{number}")
    first = private(await terminal.command("loser5", "leaderboard"), "loser5")
    assert rows_of(first)[-2:] == ["7 loser3 771 · 0W 1L", "7 loser5 771 · 0W 1L ← you"]
    second = private(await terminal.press("loser5", first, "Next"), "loser5")
    assert rows_of(second)[1] == "7 loser4 771 · 0W 1L"
    assert second.text.count("loser5") == 1
    assert "Next" not in second.controls


async def test_stats_give_streaks_and_the_peak(terminal, rig):
    for winner, loser in [("alice", "bob")] * 2 + [("bob", "alice")]:
        await quick_win(terminal, winner, loser)
        await rig.pass_time(DAY)
    await terminal.command("alice", "stats")
    text = "\n".join(rows_of(private(await terminal.type("alice: [Kalah]"), "alice")))
    assert "peak 1178" in text
    assert "Against people: 2W 1L" in text
    assert "As South: 2W 0L\nAs North: 0W 1L" in text
    assert "Streak: lost the last · most wins in a row: 2" in text
    assert "Against you" not in text
