"""Runs `mancala` with a clock that the harness can shift: `launcher CLOCK_FILE COMMAND...`.

With `--forking SOCKET` for a command, it imports the bot once and forks a `serve` on each request.
Importing takes most of a start, and a thousand kills can't wait for it each time.
Search workers import this file again, so at the top it imports next to nothing.
"""

import importlib
import mmap
import os
import socket
import sys
import time
from pathlib import Path

FORKING = "--forking"


def shared_shift(file):
    """One number, the seconds to add to the time, which every process that maps the file sees."""
    with Path(file).open("r+b") as opened:
        return memoryview(mmap.mmap(opened.fileno(), 0)).cast("d")


def _shift_the_clock(file):
    """Before the bot is imported, as it keeps `time.time` in default arguments."""
    shift, real = shared_shift(file), time.time
    time.time = lambda: real() + shift[0]


def _fork_on_request(descriptor):
    """Returns only in a child. A request is a pipe for the log; the answers, a pid and a status."""
    for module in ("adapters.cli.commands", "adapters.cli.serve"):
        importlib.import_module(module)
    with socket.socket(fileno=descriptor) as harness:
        while pipes := socket.recv_fds(harness, 1, 1)[1]:
            if not (pid := os.fork()):
                os.dup2(pipes[0], sys.stderr.fileno())
                os.close(pipes[0])
                return
            os.close(pipes[0])
            harness.send(b"%d" % pid)
            harness.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    sys.exit()


if __name__ == "__main__":
    _shift_the_clock(sys.argv.pop(1))
    if sys.argv[1] == FORKING:
        _fork_on_request(int(sys.argv[2]))
        sys.argv[1:] = ["serve"]
    importlib.import_module("adapters.cli.main").main()
