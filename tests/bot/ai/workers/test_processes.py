"""The worker processes. Time-outs here only turn a hang into a failure."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot.ai.compile_cache import use_cache
from bot.ai.workers.processes import SearchFailed, WorkerProcesses
from harness.faults.waiting import until
from tests.bot.ai.workers import jobs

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


def is_running(pid):
    return any(child.pid == pid for child in multiprocessing.active_children())


def send(worker, number):
    assert is_running(worker), "only a worker that this process started may be signalled"
    os.kill(worker, number)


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
    send(first, signal.SIGKILL)
    await until(lambda: not processes._workers[0]._process.active, "pebble notices")
    assert await processes.run(os.getpid) != first


async def test_a_worker_that_hangs_is_replaced(processes):
    first = await processes.run(os.getpid)
    with pytest.raises(SearchFailed, match="hung"):
        await processes.run(partial(time.sleep, 600), timeout=0.1)
    assert await processes.run(os.getpid) != first


async def test_an_idle_worker_stops_and_the_next_job_starts_another(processes, monkeypatch):
    monkeypatch.setattr("bot.ai.workers.processes.LONGEST_IDLE", 0.05)
    first = await processes.run(os.getpid)
    await until(lambda: not is_running(first), "the worker stops")
    assert await processes.run(os.getpid) != first


async def test_a_worker_in_a_long_job_is_not_idle(processes, monkeypatch):
    monkeypatch.setattr("bot.ai.workers.processes.LONGEST_IDLE", 0.05)
    first = await processes.run(os.getpid)
    monkeypatch.undo()
    await processes.run(partial(time.sleep, 0.2))
    assert await processes.run(os.getpid) == first


async def test_a_worker_that_has_compiled_is_replaced(processes):
    first = await processes.run(jobs.pretend_to_compile)
    assert not is_running(first)


async def test_a_job_that_runs_alone_leaves_the_worker_in_use_as_it_was(line):
    port, next_call = line
    processes = WorkerProcesses(2, set_up=int)
    try:
        playing = await processes.run(os.getpid)
        assert not is_running(await processes.run_alone(os.getpid))
        building = asyncio.create_task(processes.run_alone(partial(jobs.answer_when_told, port, 1)))
        _, job = await next_call()
        assert await asyncio.wait_for(processes.run(os.getpid), TIMEOUT) == playing
        job.write(b"!")
        assert await building == 1
    finally:
        await processes.close()


async def test_a_job_does_not_wait_behind_a_worker_that_is_warming_up(line):
    port, next_call = line
    processes = WorkerProcesses(2, set_up=int)
    try:
        processes.warm(partial(jobs.answer_when_told, port, 1), TIMEOUT)
        await next_call()
        assert await asyncio.wait_for(processes.run(partial(str, "free")), TIMEOUT / 2) == "free"
    finally:
        await processes.close()


async def test_a_workers_warning_reaches_the_bots_log(processes, caplog):
    warn = logging.getLogger("bot.ai").warning
    assert await processes.run(partial(warn, "%s is damaged", "k.nbc")) is None
    assert await processes.run(partial(int, "7")) == 7
    assert caplog.record_tuples == [("bot.ai", logging.WARNING, "k.nbc is damaged")]


async def test_workers_ignore_ctrl_c(processes):
    worker = await processes.run(os.getpid)
    send(worker, signal.SIGINT)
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
        sys.executable, "-c", PARENT, str(cache_dir), str(port), cwd=ROOT
    )
    try:
        worker, _ = await next_call()
    finally:
        parent.kill()
        await parent.wait()
    assert await asyncio.wait_for(worker.read(), TIMEOUT) == b""
