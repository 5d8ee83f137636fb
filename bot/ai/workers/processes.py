"""Runs any picklable job on a free worker process, without blocking the event loop.

All waiting happens in threads, one for each worker, so there is no long-lived asyncio task. A job
whose caller is cancelled still has its answer read, so no later job can be handed that answer.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import QueueHandler
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, cast

T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")
_CLOSED = "the workers have been shut down"
_STDOUT = 1
_NICENESS = 10
"""Presses have a deadline and searches have none, so on a busy host the bot itself goes first."""


class SearchFailed(Exception):
    """A worker died or its job raised. The next job is unaffected."""


@dataclass(frozen=True, slots=True)
class Failure:
    """A job raised. This carries text because not every exception survives pickling."""

    traceback: str


class WorkerProcesses:
    """At most `size` workers. Each starts when it is first needed, and runs `set_up` first."""

    def __init__(self, size: int, set_up: Callable[[], None], timeout: float | None = None) -> None:
        """A worker that spends more than `timeout` seconds on a job is taken to have hung."""
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="search")
        self._workers = [_Worker(set_up, timeout) for _ in range(size)]
        # Last in, first out: a quiet bot keeps using one process and never starts the others.
        self._free = self._workers[::-1]
        self._freed = threading.Condition()
        self._closed = False

    async def run(self, job: Callable[[], T], *, timed: bool = True) -> T:
        """Jobs start in the order in which they arrive. Only a `timed` one can time out."""
        return await self._in_thread(lambda: self._run_on_any(self._workers, job, timed))

    async def run_on_each(self, job: Callable[[], object]) -> None:
        """One worker after another, so that the later ones find what the first has cached."""
        await self._in_thread(lambda: [self._run_on_any([worker], job) for worker in self._workers])

    async def run_and_renew(self, job: Callable[[], bool]) -> bool:
        """As `run_on_each`, but a worker whose job gives True is replaced. True if any was."""

        def run(worker: _Worker) -> bool:
            with self._holding([worker]):
                if is_spent := worker.run(job, timed=True):
                    worker.stop()
                return is_spent

        return any(await self._in_thread(lambda: list(map(run, self._workers))))

    async def close(self) -> None:
        """Kill the workers. Jobs that are running or waiting raise `SearchFailed`."""
        self._closed = True
        await asyncio.to_thread(self._shut_down)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise SearchFailed(_CLOSED)
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def _run_on_any(self, workers: list["_Worker"], job: Callable[[], T], timed: bool = True) -> T:
        with self._holding(workers) as worker:
            return worker.run(job, timed)

    @contextmanager
    def _holding(self, workers: list["_Worker"]) -> Iterator["_Worker"]:
        with self._freed:
            while not (ready := [worker for worker in self._free if worker in workers]):
                self._freed.wait()
            worker = ready[-1]
            self._free.remove(worker)
        try:
            yield worker
        finally:
            with self._freed:
                self._free.append(worker)
                self._freed.notify_all()

    def _shut_down(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()


class _Worker:
    """One process, replaced when it dies. It is given one job at a time. Every method blocks."""

    def __init__(self, set_up: Callable[[], None], timeout: float | None) -> None:
        self._timeout = timeout
        self._set_up = set_up
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        # Never held during a job, so that `close` doesn't wait for a search.
        self._starting_or_stopping = threading.Lock()

    def run(self, job: Callable[[], T], timed: bool) -> T:
        try:
            pipe = self._connect()
            pipe.send(job)
            while isinstance(answer := self._receive(pipe, timed), logging.LogRecord):
                logger = logging.getLogger(answer.name)
                if logger.isEnabledFor(answer.levelno):
                    logger.handle(answer)
        except (EOFError, OSError) as error:
            self.stop()
            raise SearchFailed("a worker died, hung or could not start") from error
        if isinstance(answer, Failure):
            raise SearchFailed(answer.traceback)
        return cast("T", answer)

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _receive(self, pipe: Connection, timed: bool) -> object:
        if not pipe.poll(self._timeout if timed else None):
            raise TimeoutError
        return pipe.recv()

    def _connect(self) -> Connection:
        with self._starting_or_stopping:
            if self._closed:
                raise SearchFailed(_CLOSED)
            if self._running is None or not self._running[0].is_alive():
                self._running = _start(self._set_up)
            return self._running[1]

    def stop(self) -> None:
        with self._starting_or_stopping:
            if self._running is not None:
                # A job's thread may still be reading the pipe, which closes once that lets go.
                process, _ = self._running
                self._running = None
                process.kill()
                process.join()


def _start(set_up: Callable[[], None]) -> tuple[BaseProcess, Connection]:
    _block_sigint()
    ours, theirs = _SPAWN.Pipe()
    # Our copy of the far end must close, or a dead worker would never read as end of file.
    with theirs:
        process = _SPAWN.Process(target=serve, args=(theirs, set_up), name="search", daemon=True)
        process.start()
    return process, ours


def _block_sigint() -> None:
    """A child inherits this thread's signal mask, which covers it until it can ignore Ctrl-C."""
    if sys.platform != "win32":
        # Starting the tracker clears the mask, so that has to come first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def serve(parent: Connection, set_up: Callable[[], None]) -> None:
    """A worker process's main loop. It and the functions below run in the child."""
    # Ctrl-C reaches the whole process group, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Scripts read the parent's standard output, which this process inherited.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    logging.getLogger("bot").addHandler(QueueHandler(_ParentsLog(parent)))
    set_up()
    try:
        while True:
            parent.send(_attempt(parent.recv()))
    except (EOFError, OSError):
        return


@dataclass(frozen=True, slots=True)
class _ParentsLog:
    """A worker's warnings go ahead of its answer, so that they are logged in the bot's format."""

    parent: Connection

    def put_nowait(self, record: logging.LogRecord) -> None:
        self.parent.send(record)

    def get(self) -> None:
        """`QueueHandler` asks for a queue, but never reads it."""


def _attempt(job: Callable[[], object]) -> object:
    try:
        return job()
    except Exception:  # noqa: BLE001 - the parent raises it
        return Failure(traceback.format_exc())


def _exit_with_parent() -> None:
    """Kernels release the interpreter lock, so this acts even in the middle of a search."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
