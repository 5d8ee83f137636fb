"""Jobs for worker processes, which have to be able to import them."""

import os
import signal
import socket
import sys
import time

from bot.ai import compile_cache
from bot.games.catalogue import GAMES


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def pretend_to_compile():
    compile_cache._compiled.append("a kernel")
    return os.getpid()


def loaded_games():
    return [game for game in GAMES if f"bot.ai.kernels.{game}" in sys.modules]


def chatter():
    print("noise", flush=True)  # noqa: T201


def answer_when_told(port, answer):
    with socket.create_connection(("127.0.0.1", port)) as test:
        test.recv(1)
    return answer


def search_for_hours(port):
    """The test sees the connection open as the search begins, and close as this process ends."""
    from bot.ai.engines.kalah import ENGINE  # noqa: PLC0415 - after `use_cache`
    from bot.ai.engines.rows import PackedSearch  # noqa: PLC0415
    from bot.games.catalogue import DEFAULT as KALAH  # noqa: PLC0415

    signal.alarm(300)  # this worker ends itself if nothing else does
    search = PackedSearch(ENGINE, KALAH.start, nodes=100)
    search.value("A", turns=1)
    search._budget[0] = 10**12
    with socket.create_connection(("127.0.0.1", port)):
        search.value("A", turns=100)


def first_move_slowly(line, _level, _seed):
    time.sleep(1)
    return next(line.position.legal_moves())
