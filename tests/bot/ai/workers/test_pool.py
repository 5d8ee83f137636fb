"""The worker processes. Time-outs here only turn a hang into a failure."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from bot.ai.compile_cache import use_cache
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.workers.pool import SearchPool
from bot.ai.workers.processes import SearchFailed, WorkerProcesses
from bot.games.catalogue import DEFAULT as KALAH
from bot.games.catalogue import GAMES
from bot.games.position import Line
from tests.bot.ai.workers import jobs
from tests.rig import TABLE_SEEDS

ROOT = Path(__file__).parents[4]
TIMEOUT = 120


@pytest.fixture
async def processes(cache_dir):
    processes = WorkerProcesses(1, partial(use_cache, cache_dir))
    yield processes
    await processes.close()


@pytest.fixture
async def line():
    """A port for jobs to call, and a way to wait for the next call."""
    calls, writers = asyncio.Queue(), []

    def answer(reader, writer):
        writers.append(writer)
        calls.put_nowait((reader, writer))

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], lambda: asyncio.wait_for(calls.get(), TIMEOUT)
        for writer in writers:
            writer.close()


def test_the_bots_own_process_loads_neither_numba_nor_numpy():
    script = "import sys, bot.ai.workers.pool; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


async def test_a_pool_from_start_to_close(cache_dir):
    others = set(multiprocessing.active_children())

    def workers():
        return len(set(multiprocessing.active_children()) - others)

    pool = SearchPool(2, SearchConfig(cache_dir))
    assert workers() == 0
    with pytest.raises(SearchFailed, match="WrongRow"):
        await pool.choose(Line.of(KALAH, ["a"]), Level.EASY, 0)
    assert workers() == 1
    await pool.warm()
    assert workers() == 2

    asks = [
        (Line.of(KALAH, "B"), level, seed)
        for level in (Level.EASY, Level.MEDIUM)
        for seed in range(9)
    ]
    moves = await asyncio.gather(*(pool.choose(*ask) for ask in asks))
    assert moves == [choose_move(*ask) for ask in asks]
    assert asyncio.all_tasks() == {asyncio.current_task()}

    await pool.close()
    assert workers() == 0
    with pytest.raises(SearchFailed):
        await pool.choose(*asks[0])


async def test_a_first_move_waits_for_no_other_game_to_warm(cache_dir):
    pool = SearchPool(1, SearchConfig(cache_dir))
    try:
        _, _, loaded = await asyncio.gather(
            pool.warm(),
            pool.choose(Line.of(KALAH), Level.EASY, 0),
            pool._processes.run(jobs.loaded_games),
        )
        assert loaded == ["kalah"]
        assert await pool._processes.run(jobs.loaded_games) == list(GAMES)
    finally:
        await pool.close()


async def test_a_job_goes_round_a_worker_that_is_being_warmed(line):
    port, next_call = line
    processes = WorkerProcesses(2, set_up=os.getpid)
    warming = asyncio.create_task(processes.run_on_each(partial(jobs.answer_when_told, port, None)))
    try:
        await next_call()
        assert await asyncio.wait_for(processes.run(partial(str, "move")), TIMEOUT) == "move"
    finally:
        await processes.close()
        await asyncio.gather(warming, return_exceptions=True)


async def test_a_worker_that_dies_fails_its_job_and_is_replaced(processes):
    first = await processes.run(os.getpid)
    dying, waiting = await asyncio.gather(
        processes.run(jobs.die), processes.run(os.getpid), return_exceptions=True
    )
    assert isinstance(dying, SearchFailed)
    assert isinstance(waiting, int)
    assert waiting != first


async def test_a_worker_that_died_idle_costs_no_job(processes):
    first = await processes.run(os.getpid)
    (process,) = (child for child in multiprocessing.active_children() if child.pid == first)
    process.kill()
    process.join()
    assert await processes.run(os.getpid) != first


async def test_workers_ignore_ctrl_c(processes):
    worker = await processes.run(os.getpid)
    os.kill(worker, signal.SIGINT)
    assert await processes.run(os.getpid) == worker


async def test_workers_print_nothing(processes, capfd):
    await processes.run(jobs.chatter)
    assert capfd.readouterr().out == ""


async def test_an_abandoned_answer_never_reaches_the_next_caller(processes, line):
    port, next_call = line
    abandoned = asyncio.create_task(processes.run(partial(jobs.answer_when_told, port, "stale")))
    _, job = await next_call()
    abandoned.cancel()
    following = asyncio.create_task(processes.run(partial(str, "fresh")))
    job.write(b"!")
    assert await following == "fresh"


async def test_closing_ends_a_search_and_fails_the_jobs_behind_it(processes, line):
    port, next_call = line
    searching = asyncio.create_task(processes.run(partial(jobs.search_for_hours, port)))
    waiting = asyncio.create_task(processes.run(os.getpid))
    await next_call()
    await asyncio.wait_for(processes.close(), TIMEOUT)
    for job in (searching, waiting):
        with pytest.raises(SearchFailed):
            await job


PARENT = """
import asyncio, functools, pathlib, sys
from bot.ai.compile_cache import use_cache
from bot.ai.workers.processes import WorkerProcesses
from tests.bot.ai.workers.jobs import search_for_hours
workers = WorkerProcesses(1, functools.partial(use_cache, pathlib.Path(sys.argv[1])))
asyncio.run(workers.run(functools.partial(search_for_hours, int(sys.argv[2]))))
"""


async def test_a_searching_worker_exits_when_its_parent_is_killed(cache_dir, line):
    port, next_call = line
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, str(cache_dir), str(port), cwd=ROOT, start_new_session=True
    )
    try:
        worker, _ = await next_call()
        parent.kill()
        assert await asyncio.wait_for(worker.read(), TIMEOUT) == b""
    except TimeoutError:
        os.killpg(parent.pid, signal.SIGKILL)
        raise
    finally:
        await parent.wait()


async def test_only_perfect_from_another_start_may_outlast_the_time_limit(cache_dir, monkeypatch):
    monkeypatch.setattr("bot.ai.workers.pool.LONGEST_JOB", 0.0)
    monkeypatch.setattr("bot.ai.workers.pool.choose_move", jobs.first_move)
    pool = SearchPool(1, SearchConfig(cache_dir, TABLE_SEEDS))
    line = Line(KALAH, KALAH.parse("0,0,0,0,2,1,22/1,0,0,0,0,0,22 s"))
    try:
        for stopped, level in ((Line.of(KALAH), Level.PERFECT), (line, Level.HARD)):
            with pytest.raises(SearchFailed):
                await pool.choose(stopped, level, seed=1)
        assert await pool.choose(line, Level.PERFECT, seed=1) == "E"
    finally:
        await pool.close()


async def test_only_a_worker_whose_job_asks_for_it_is_replaced():
    processes = WorkerProcesses(1, set_up=int)
    try:
        first = await processes.run(os.getpid)
        assert not await processes.run_and_renew(bool)
        assert await processes.run(os.getpid) == first
        assert await processes.run_and_renew(partial(bool, 1))
        assert await processes.run(os.getpid) != first
    finally:
        await processes.close()
