import pytest

from bot.service.audit import audit
from tests.rig import HOUR
from tests.steps import quick_win, recorded_moves, sow, start_game


@pytest.fixture(autouse=True)
async def _three_games(terminal, rig):
    await sow(terminal, await start_game(terminal), recorded_moves("kalah", "south"))
    await rig.pass_time(500 * HOUR)
    await quick_win(terminal, "bob", "alice")
    await terminal.type("carol: play easy")


async def test_a_sound_database_has_no_faults(rig):
    report = await audit(rig.service.games)
    assert (report.games, report.faults) == (3, [])


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE games SET moves = 'C C' WHERE id = 2", "game #2 does not replay"),
        ("UPDATE games SET winner = 'north' WHERE id = 1", "game #1 has a result that its moves"),
        ("UPDATE seats SET result = 'win' WHERE game_id = 2", "game #2 has seats that disagree"),
        ("DELETE FROM ledger WHERE id = 8", "game #2 did not change ratings exactly once"),
        ("UPDATE games SET unrated = 'casual' WHERE id = 2", "game #2 changed ratings"),
        ("UPDATE ratings SET rating = rating + 1", "a rating that the ledger doesn't give"),
        ("UPDATE ratings SET wins = 7", "a rating that the ledger doesn't give"),
        (
            "UPDATE boards SET shown = 1 WHERE game_id = 1",
            "game #1 has a board that is out of date",
        ),
        ("DELETE FROM boards WHERE game_id = 3", "game #3 has no board"),
        (
            "UPDATE games SET moves = 'A' WHERE id = 3",
            "game #3 is wrong about whether the computer",
        ),
        (
            "UPDATE games SET moves = 'A', thinking = 1, waiter_seen_at = 1 WHERE id = 3",
            "game #3 has long been waiting for the computer",
        ),
    ],
)
async def test_each_kind_of_damage_is_found(rig, damage, fault):
    rig.query(damage)
    assert fault in " ".join((await audit(rig.service.games)).faults)
