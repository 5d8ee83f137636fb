"""The life of a worker process: run each job that arrives, until the parent goes."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

_STDOUT = 1
_NICENESS = 10
"""Presses have a deadline and searches have none, so on a busy host the bot itself goes first."""


@dataclass(frozen=True, slots=True)
class Failure:
    """A job raised. This carries text because not every exception survives pickling."""

    traceback: str


def serve(parent: Connection, set_up: Callable[[], None]) -> None:
    # Ctrl-C reaches the whole process group, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Scripts read the parent's standard output, which this process inherited.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    set_up()
    try:
        while True:
            parent.send(_attempt(parent.recv()))
    except (EOFError, OSError):
        return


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
