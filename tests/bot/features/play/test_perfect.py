import pytest

from bot.ai.config import SearchConfig
from bot.ai.workers.pool import SearchPool
from tests.steps import private, public


async def test_perfect_opens_with_the_best_moves(terminal):
    board = public(await terminal.command("alice", "play", level="perfect", side="north"))
    assert "Computer (Perfect) sowed C then F." in board.text


@pytest.mark.parametrize("game", ["kalah:seeds=3", "kalah:empty-capture", "intermedium"])
async def test_perfect_is_offered_only_where_it_is_true(terminal, game):
    answer = private(await terminal.command("alice", "play", level="perfect", game=game), "alice")
    assert "only standard Kalah and Kihin" in answer.text
    menu = private(await terminal.type(f"alice: [id=mancala/menu/{game}]"), "alice")
    assert ("Hard" in menu.controls, "Perfect" in menu.controls) == (True, False)


async def test_the_table_is_built_in_the_background(cache_dir):
    (cache_dir / "endgames" / "kalah-11.table").unlink(missing_ok=True)
    search_config = SearchConfig(cache_dir, 11)
    pool = SearchPool(1, search_config)
    try:
        await pool.build_endgames()
    finally:
        await pool.close()
    assert search_config.has_endgames()


async def test_a_table_damaged_while_the_bot_runs_is_built_again(cache_dir, monkeypatch):
    monkeypatch.setattr("bot.ai.workers.pool.TABLE_CHECKED_EVERY", -1)
    search_config = SearchConfig(cache_dir, 10)
    pool = SearchPool(1, search_config)
    try:
        await pool.build_endgames()
        (cache_dir / "endgames" / "kalah-10.table").write_bytes(b"damaged")
        await pool.build_endgames()
    finally:
        await pool.close()
    assert search_config.has_endgames()
