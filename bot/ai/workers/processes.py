"""Runs jobs in worker processes, which start when they are needed and stop when they are idle.

pebble runs each process, times its jobs and replaces it if it dies. It starts all of a pool's
processes together, so each worker is a pool of one.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from logging.handlers import QueueHandler
from multiprocessing import resource_tracker
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from pebble import ProcessPool

from bot.ai.compile_cache import has_compiled

T = TypeVar("T")

LONGEST_IDLE = 180.0
"""Seconds without a job, after which a worker stops. Starting it again takes about a second."""

_CLOSED = "the workers have been shut down"
_STDOUT = 1
_NICENESS = 10
"""Presses have a deadline and searches have none, so on a busy host the bot itself goes first."""


class SearchFailed(Exception):
    """A worker died or its job raised. The next job is unaffected."""


class WorkerProcesses:
    """At most `size` workers, each of which runs `set_up` when it starts. Jobs must pickle."""

    def __init__(self, size: int, set_up: Callable[[], object]) -> None:
        self._workers = [_Worker(set_up) for _ in range(size)]

    async def run(self, job: Callable[[], T], timeout: float | None = None) -> T:  # noqa: ASYNC109
        """Run `job` on the first free worker, so that a quiet bot never starts the others."""
        worker = min(self._workers, key=lambda each: each.jobs)
        return await worker.run(job, timeout, alone=False)

    async def run_alone(self, job: Callable[[], T]) -> T:
        """Run a job that needs much memory in a new process, in place of the last free worker."""
        worker = min(reversed(self._workers), key=lambda each: each.jobs)
        return await worker.run(job, None, alone=True)

    def warm(self, job: Callable[[], object], timeout: float) -> None:
        """Start the worker that is next in line and have it run `job`, without waiting for it."""
        if free := [worker for worker in self._workers if not worker.jobs]:
            free[0].warm(job, timeout)

    async def close(self) -> None:
        """Stop the workers at once. Jobs that are running or waiting raise `SearchFailed`."""
        await asyncio.gather(*(worker.close() for worker in self._workers))


class _Worker:
    """One process. A thread of its own starts it, waits for each job and stops it, in order."""

    def __init__(self, set_up: Callable[[], object]) -> None:
        self._jobs: list[Future[Any]] = []
        self._set_up = set_up
        self._thread = ThreadPoolExecutor(1, "search", initializer=_block_ctrl_c)
        self._process: ProcessPool | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closed = Future[Any]()

    @property
    def jobs(self) -> int:
        """How many jobs it has yet to finish, whether or not anyone is waiting for them."""
        return sum(not job.done() for job in self._jobs)

    async def run(self, job: Callable[[], T], timeout: float | None, *, alone: bool) -> T:  # noqa: ASYNC109
        if self._closed.done():
            raise SearchFailed(_CLOSED)
        try:
            return await asyncio.wrap_future(self._submit(job, timeout, alone))
        finally:
            self._restart_idle_timer()

    def warm(self, job: Callable[[], object], timeout: float) -> None:
        """A failure is dropped, because the search that follows will report it."""
        if not self._closed.done():
            self._submit(job, timeout, alone=False)
            self._restart_idle_timer()

    async def close(self) -> None:
        if not self._closed.done():
            self._closed.set_result(None)
            self._thread.submit(self._stop)
        await asyncio.to_thread(self._thread.shutdown)

    def _submit(self, job: Callable[[], T], timeout: float | None, alone: bool) -> Future[T]:
        submitted = self._thread.submit(self._run, job, timeout, alone)
        self._jobs = [*(each for each in self._jobs if not each.done()), submitted]
        return submitted

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = asyncio.get_running_loop().call_later(LONGEST_IDLE, self._stop_if_idle)

    def _stop_if_idle(self) -> None:
        if self.jobs:
            self._restart_idle_timer()
        elif not self._closed.done():
            self._thread.submit(self._stop)

    def _run(self, job: Callable[[], T], timeout: float | None, alone: bool) -> T:
        if alone:
            self._stop()
        try:
            answer = self._ask(job, timeout)
        finally:
            if alone:
                self._stop()
        for record in answer.log:
            if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                logger.handle(record)
        if answer.has_compiled:  # a new process loads that code without the compiler's memory
            self._stop()
        if answer.traceback:
            raise SearchFailed(answer.traceback)
        return cast("T", answer.result)

    def _ask(self, job: Callable[[], object], timeout: float | None) -> "_Answer":
        try:
            if not self._closed.done():
                process = self._started()
                asked = process.schedule(_answer, [job], timeout=timeout)
                # A pool that breaks just as it is given a job never answers it.
                while process.active and not (asked.done() or self._closed.done()):
                    wait([asked, self._closed], 1.0, FIRST_COMPLETED)
                if not self._closed.done():
                    return asked.result(timeout=0)
        except (OSError, RuntimeError) as error:
            raise SearchFailed("a worker died, hung or could not start") from error
        raise SearchFailed(_CLOSED)

    def _started(self) -> ProcessPool:
        # pebble gives up on a pool whose process dies between jobs.
        if self._process is None or not self._process.active:
            self._stop()
            spawn = multiprocessing.get_context("spawn")
            self._process = ProcessPool(1, 0, _become_worker, [self._set_up], spawn)
        return self._process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()  # type: ignore[no-untyped-call]
            process.join()


def _block_ctrl_c() -> None:
    """Block SIGINT in this thread, and so in a new worker until pebble has made it ignore it."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # first, because starting it unblocks the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


# The rest runs in the worker.

_log = SimpleQueue[logging.LogRecord]()


@dataclass(slots=True)
class _Answer:
    result: object = None
    traceback: str = ""
    """If the job raised. It is text because not every exception survives pickling."""
    log: list[logging.LogRecord] = field(default_factory=list)
    """The job's warnings, for the bot to log in its own format."""
    has_compiled: bool = False


def _become_worker(set_up: Callable[[], object]) -> None:
    # pebble's handler is in Python, so it would wait for a compiled search to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Scripts read the parent's standard output, which this process inherited.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    logging.getLogger("bot").addHandler(QueueHandler(_log))
    set_up()


def _answer(job: Callable[[], object]) -> _Answer:
    try:
        answer = _Answer(job())
    except Exception:  # noqa: BLE001 - the parent raises it
        answer = _Answer(traceback=traceback.format_exc())
    answer.log = [_log.get() for _ in range(_log.qsize())]
    answer.has_compiled = has_compiled()
    return answer


def _exit_with_parent() -> None:
    """Exit when the bot does, however it ends. Kernels release the interpreter lock for this."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
