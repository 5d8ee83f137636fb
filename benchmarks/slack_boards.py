"""Twenty games at once in one Slack workspace: `python -m benchmarks.slack_boards [SECONDS ...]`.

A real `mancala serve` uploads its boards to the loopback server, which enforces Slack's rate limits
and takes 0.4 to 1.2 s to process each file. The games begin over a minute, and are then played for
three. Each player thinks for a seeded time around SECONDS, which is 30 and then 10 unless given.
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.faults import CACHE_DIR
from harness.faults.deployment import Deployment, deployed
from harness.faults.platforms import Room, Snapshot
from harness.faults.players import begin_game, board_of, mover_at
from harness.faults.waiting import until
from harness.slack.server import RATES

GAMES = 20
ARRIVING, PLAYING = 60, 180


async def _play(deployment: Deployment, number: int, thinking: float) -> list[tuple[bool, float]]:
    """For each move, whether its board had a picture, and the seconds that it took to show."""
    dice, room, moves = deployment.dice(f"game {number}"), deployment.room(deployment.slack), []
    end = time.monotonic() + ARRIVING + PLAYING
    await asyncio.sleep(ARRIVING * number / GAMES)
    game = (await begin_game(deployment, room)).game
    while time.monotonic() + (pause := thinking * dice.uniform(0.3, 1.7)) < end:
        await asyncio.sleep(pause)
        if (board := board_of(room, game)) is None:
            break
        began = time.monotonic()
        move = dice.choice(board.offers("move"))
        await deployment.do(room.platform.press(board, mover_at(board), move))
        shown = await _next_board(room, board)
        moves.append((shown.picture is not None, time.monotonic() - began))
    return moves


async def _next_board(room: Room, board: Snapshot) -> Snapshot:
    await until(lambda: room.messages[board.id].controls != board.controls, "the move is shown")
    return room.messages[board.id]


def _faults(deployment: Deployment) -> Counter[str]:
    found, last = Counter[str](), dict[str, Snapshot]()
    for seen in deployment.snapshots:
        before = last.get(seen.id)
        found["boards missing"] += bool(seen.game and not seen.figure)
        is_kept = before and seen.picture and seen.picture == before.picture
        found["old pictures"] += bool(before and is_kept and seen.controls != before.controls)
        last[seen.id] = seen
    refusals = deployment.slack.server.refusals
    found["limits exceeded"] = sum(each[1] == "ratelimited" for each in refusals)
    return found


async def _run(thinking: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        async with deployed(Path(folder), CACHE_DIR, MANCALA_SLACK_UPLOADS="true") as deployment:
            server, dice = deployment.slack.server, deployment.dice("processing")
            server.rates, server.processing_seconds = RATES, lambda: dice.uniform(0.4, 1.2)
            games = await asyncio.gather(*(_play(deployment, n, thinking) for n in range(GAMES)))
    moves, faults = [move for game in games for move in game], _faults(deployment)
    texts, waits = sum(not pictured for pictured, _ in moves), [wait for _, wait in moves]
    print(
        f"{thinking:.0f} s a move: {texts} of {len(moves)} boards were text. A move took"
        f" {median(waits):.1f} s to show, and at most {max(waits):.1f}. {dict(faults)}"
    )
    return not faults.total()


async def _run_all(paces: list[float]) -> bool:
    return all(await asyncio.gather(*map(_run, paces)))


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(_run_all([*map(float, sys.argv[1:])] or [30, 10])) else 1)
