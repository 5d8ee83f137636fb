"""The computer's first reply after idling: `python -m benchmarks.waking`. Linux only.

For each game, a real `mancala serve` with a prepared cache waits for a person's first move until
its workers have stopped. The person then presses a pit on the loopback Discord, or in Intermedium
types a move. The reply is timed until the computer's first move is stored, search and all.

Starting a worker is timed just before, from launching a process until it has loaded that search.
The reply may take twice as long. The bots idle together, and are woken one at a time.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median

from adapters.settings import load_settings
from bot.ai.catalogue import load_search
from bot.ai.config import SearchConfig
from bot.ai.levels import Level
from bot.ai.workers.processes import WorkerProcesses
from bot.games.catalogue import VARIANTS
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import LIMIT
from harness.faults.platforms import Act
from harness.faults.waiting import until

GAMES = (
    ("kalah", Level.EASY),
    ("kalah", Level.PERFECT),
    ("kihin", Level.PERFECT),
    ("oware", Level.MASTER),
    ("avalanche", Level.HARD),
    ("intermedium", Level.HARD),
)
STARTS = 3
TARGET = 2.0


async def _starting_seconds(config: SearchConfig, game: str, level: Level) -> float:
    workers, began = WorkerProcesses(1, config.apply), time.monotonic()
    try:
        await workers.run(partial(load_search, VARIANTS[game], level))
        return time.monotonic() - began
    finally:
        await workers.close()


async def _first_press(deployment: Deployment, game: str, level: Level) -> Act:
    """Begin a game, and return the person's first press, which has yet to be delivered."""
    discord = deployment.discord
    room, who = discord.room(), discord.person()
    start = VARIANTS[game].start
    terms = {"game": game, "level": level.value, "side": start.turn.value}
    await discord.deliver(discord.command(room, who, "play", **terms))
    (board,) = await until(room.boards, "the game begins")
    await until(deployment.process.workers, "a worker starts")
    if pits := board.offers("move"):
        return discord.press(board, who, pits[0])
    return discord.command(room, who, "move", move=next(start.legal_moves()))


async def _reply_seconds(deployment: Deployment, press: Act) -> float:
    bot, began = deployment.process, time.monotonic()
    await deployment.discord.deliver(press)
    await until(lambda: bot.query("SELECT 1 FROM games WHERE moves LIKE '% %'"), "a second move")
    return time.monotonic() - began


async def run() -> bool:
    config = load_settings().search_config
    settings = {"MANCALA_WORKERS": "2", "MANCALA_ENDGAME_SEEDS": str(config.endgame_seeds)}
    async with AsyncExitStack() as stack:
        waiting = []
        for game, level in GAMES:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            bot = await stack.enter_async_context(deployed(folder, config.cache_dir, **settings))
            waiting.append((game, level, bot, await _first_press(bot, game, level)))
        await until(lambda: not any(bot.process.workers() for *_, bot, _ in waiting), "all idle")

        print("| Game | Level | Acknowledged | Reply | Starting a worker | Ratio |")
        print("|---|---|---|---|---|---|")
        met = True
        for game, level, bot, press in waiting:
            start = median([await _starting_seconds(config, game, level) for _ in range(STARTS)])
            reply = await _reply_seconds(bot, press)
            print(
                f"| {game} | {level} | {press.raw.took * 1000:.0f} ms | {reply:.2f} s "
                f"| {start:.2f} s | {reply / start:.2f} |"
            )
            met = met and reply <= TARGET * start and press.raw.took <= LIMIT
        return met


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(run()) else 1)
