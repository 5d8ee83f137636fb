"""The time that the service takes over a Kalah move: `python -m benchmarks.moves`.

A move is timed from the press's arrival until its new board has been drawn, with no picture cached.
The floor, timed in turn with it, is one synced commit plus the encoding of a ready-made board.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import aiosqlite

from benchmarks.in_process import NullPlatform, running_bot
from bot.games import kalah
from bot.render.drawing.canvas import encoded
from bot.render.scenes import image_of, scene_of

MOVES = 1500
TARGET = 3.0


async def _measure(
    platform: NullPlatform, floor: aiosqlite.Connection
) -> tuple[list[float], list[float]]:
    await floor.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE t (n); INSERT INTO t VALUES (0);"
    )
    ready_made = image_of(scene_of(kalah.START))
    dice, moves, floors = Random(0), [], []
    while len(moves) < MOVES:
        board = await platform.start_game(f"south{len(moves)}", f"north{len(moves)}")
        while board.live:
            moves.append(await platform.move(board, dice))
            began = time.perf_counter()
            await floor.execute_fetchall("UPDATE t SET n = n + 1")
            encoded(ready_made)
            floors.append(time.perf_counter() - began)
    return moves, floors


async def _run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            running_bot(Path(folder, "bot")) as platform,
            aiosqlite.connect(Path(folder, "floor"), isolation_level=None) as floor,
        ):
            move, least = map(statistics.median, await _measure(platform, floor))
    met = move / least <= TARGET
    print("| Median move | Floor | Ratio | Target |\n|---|---|---|---|")
    print(
        f"| {move * 1000:.2f} ms | {least * 1000:.2f} ms | {move / least:.2f}× "
        f"| {TARGET:.0f}×{'' if met else ' (missed)'} |"
    )
    return met


def run() -> bool:
    return asyncio.run(_run())


if __name__ == "__main__":
    sys.exit(0 if run() else 1)
