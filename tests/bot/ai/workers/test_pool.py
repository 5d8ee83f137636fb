"""What the pool starts, compiles and builds, and when."""

import asyncio
import logging
import multiprocessing
import subprocess
import sys

import pytest

from bot.ai import compile_cache
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.workers.pool import SearchPool
from bot.ai.workers.processes import SearchFailed
from bot.ai.workers.queue import Requester
from bot.games.catalogue import DEFAULT as KALAH
from bot.games.catalogue import VARIANTS
from bot.games.position import Line
from harness.faults.waiting import until
from tests.bot.ai.solvers.test_kalah import vectors
from tests.bot.ai.workers import jobs
from tests.rig import TABLE_SEEDS

ALICE = Requester("club", "alice")
ENDING = Line(KALAH, KALAH.parse("0,0,0,0,2,1,22/1,0,0,0,0,0,22 s"))


@pytest.fixture
def workers():
    """Counts the processes that the test has started."""
    others = set(multiprocessing.active_children())
    return lambda: len(set(multiprocessing.active_children()) - others)


@pytest.fixture
def config(tmp_path, cache_dir):
    """A cache with the compiled code, and no tables."""
    (tmp_path / "compiled").symlink_to(cache_dir / "compiled")
    return SearchConfig(tmp_path, 9)


@pytest.fixture
async def pool(config):
    pool = SearchPool(2, config)
    yield pool
    await pool.close()


def tables_in(config):
    return [table for table in config.tables if config.has_table(table)]


def test_the_bots_own_process_loads_no_library_that_only_some_jobs_need():
    heavy = {"numba", "networkx", "dateparser"}
    script = f"import sys, adapters.cli.serve; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


async def test_a_pool_from_start_to_close(workers, pool):
    assert workers() == 0
    with pytest.raises(SearchFailed, match="WrongRow"):
        await pool.choose(Line.of(KALAH, ["a"]), Level.EASY, 0, ALICE)
    assert workers() == 1

    asks = [
        (Line.of(KALAH, "B"), level, seed)
        for level in (Level.EASY, Level.MEDIUM)
        for seed in range(9)
    ]
    expected = [choose_move(*ask) for ask in asks]
    assert await asyncio.gather(*(pool.choose(*ask, ALICE) for ask in asks)) == expected
    assert workers() == 2
    assert asyncio.all_tasks() == {asyncio.current_task()}

    await pool.close()
    assert workers() == 0
    with pytest.raises(SearchFailed):
        await pool.choose(*asks[0], ALICE)


async def test_a_new_game_loads_its_own_search_in_one_worker_and_nothing_else(
    workers, pool, config
):
    choose_move(Line.of(VARIANTS["oware"]), Level.EASY, 0)  # or the worker might compile it
    pool.get_ready(VARIANTS["oware"], Level.HARD)
    await until(lambda: not any(each.jobs for each in pool._processes._workers), "it is loaded")
    assert await pool.in_background(jobs.loaded_games, ALICE) == ["oware"]
    assert (workers(), tables_in(config)) == (1, [])


async def test_a_hint_is_answered_at_once_and_builds_only_its_own_table(pool, config):
    async with pool._preparing:  # the build can't begin, so the stand-in answers
        assert (await pool.advise(ENDING, ALICE)).worth.exact
        assert tables_in(config) == []
    await until(lambda: tables_in(config), "a table is built")
    assert tables_in(config) == ["kalah"]


async def test_a_review_waits_for_its_table(pool, config):
    await pool.judge(ENDING.then(next(ENDING.position.legal_moves())), 1000, ALICE, None)
    assert tables_in(config) == ["kalah"]


async def test_perfect_plays_a_best_move_before_its_table_is_built(pool, config):
    position, values = next(case for case in vectors(16, 20) if len(set(case[1].values())) > 2)
    async with pool._preparing:
        move = await pool.choose(Line(KALAH, position), Level.PERFECT, 0, ALICE)
        assert tables_in(config) == []
    assert values[move] == max(values.values())


async def test_with_one_worker_a_table_is_built_and_built_again_if_damaged(
    workers, config, monkeypatch
):
    monkeypatch.setattr("bot.ai.workers.pool.TABLE_CHECKED_EVERY", -1)
    pool = SearchPool(1, config)
    try:
        await pool.build_table("kalah")
        (table,) = config.cache_dir.glob("endgames/*.table")
        table.write_bytes(b"damaged")
        monkeypatch.setattr("bot.ai.workers.pool.QUICKLY_BUILT_SEEDS", 0)  # in an extra process
        await pool.build_table("kalah")
        assert (workers(), tables_in(config)) == (0, ["kalah"])
    finally:
        await pool.close()


async def test_only_the_first_start_compiles(workers, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("bot.ai.workers.pool.COMPILED_MODULES", ["json"])
    caplog.set_level(logging.INFO)
    for _ in range(2):
        pool = SearchPool(1, SearchConfig(tmp_path))
        await pool.compile_searches()
        assert workers() == 0
        await pool.close()
    assert caplog.messages == [f"Compiling the searches in {tmp_path}", "The searches are ready"]


async def test_a_search_that_cannot_be_compiled_makes_the_pool_unhealthy(
    tmp_path, monkeypatch, logged_errors
):
    monkeypatch.setattr("bot.ai.workers.pool.COMPILED_MODULES", ["bot.ai.missing"])
    pool = SearchPool(1, SearchConfig(tmp_path))
    await pool.compile_searches()
    await pool.close()
    assert "bot.ai.missing" in logged_errors()[0]
    assert not pool.is_healthy
    assert compile_cache.needs_filling(tmp_path)


async def test_nothing_is_compiled_ahead_for_a_cache_that_cannot_keep_it(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    (tmp_path / "file").touch()
    pool = SearchPool(1, SearchConfig(tmp_path / "file"))
    await pool.compile_searches()
    await pool.close()
    assert caplog.messages == []


async def test_only_perfect_from_another_start_may_outlast_the_time_limit(cache_dir, monkeypatch):
    monkeypatch.setattr("bot.ai.workers.pool.LONGEST_JOB", 0.001)
    monkeypatch.setattr("bot.ai.workers.pool.choose_move", jobs.first_move_slowly)
    pool = SearchPool(1, SearchConfig(cache_dir, TABLE_SEEDS))
    try:
        for stopped, level in ((Line.of(KALAH), Level.PERFECT), (ENDING, Level.HARD)):
            with pytest.raises(SearchFailed):
                await pool.choose(stopped, level, 1, ALICE)
        assert await pool.choose(ENDING, Level.PERFECT, 1, ALICE) == "E"
    finally:
        await pool.close()
