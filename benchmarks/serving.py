"""What Kalah moves cost to serve, beside release 0.2.0: `python -m benchmarks.serving [PART ...]`.

Linux only. The release is taken from this clone's history. Both run as a real `mancala serve`, on
loopback platforms of their own, and take turns, so that a busy machine slows them alike.

cost: The CPU time of the bot's process for a move with its picture. Both get the same seeded moves,
at a rate that both keep up with. The release draws stills, and now every board must be animated.

load: The moves whose boards are shown in a second, while people on both platforms press as fast as
the release can answer, and then far faster. When every board is behind they press again, which is
not a move. The bot may fall back to stills.
"""

import asyncio
import gc
import io
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from benchmarks.faults import CACHE_DIR
from benchmarks.load import PUBLIC_URL
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import LoadGenerator
from harness.faults.process import ROOT, cpu_seconds

RELEASE = "227cb72"
MOST_COST, LEAST_MOVES = 2, 0.75
"""The targets, as multiples of the release's CPU time and of its moves a second."""
SECONDS, TURNS = 5, 3
"""There is one more turn at the start, to warm up."""
CALM_GAMES, CALM_RATE = 40, 30
BUSY_GAMES, BUSY_RATES = 400, (200, 500)


def _check_out(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


@asynccontextmanager
async def _serving(sources: dict[str, Path]) -> AsyncIterator[dict[str, Deployment]]:
    deployments = {}
    async with AsyncExitStack() as stack:
        for version, source in sources.items():
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = {"PYTHONPATH": str(source), "MANCALA_PUBLIC_URL": PUBLIC_URL}
            deployment = await stack.enter_async_context(deployed(home, CACHE_DIR, **settings))
            pictures = await deployment.process.url(private=False)
            deployment.slack.server.forwarding[PUBLIC_URL] = pictures
            deployments[version] = deployment
        yield deployments


async def _costs(sources: dict[str, Path]) -> dict[tuple[str, str], float]:
    """Milliseconds a move, by platform and version."""
    seconds, moves, loads = Counter(), Counter(), {}
    async with _serving(sources) as deployments:
        for version, deployment in deployments.items():
            for platform in deployment.platforms:
                await (load := LoadGenerator(deployment, [platform])).start_games(CALM_GAMES)
                loads[platform.name.title(), version] = load, deployment.process.pid
        for turn in range(1 + TURNS):
            for key, (load, pid) in sorted(loads.items()):
                began = cpu_seconds(pid)
                await load.settle(interval := await load.press_at(CALM_RATE, SECONDS))
                assert len(interval.boards) == interval.moves, f"{key} left boards undrawn"
                assert not interval.repeats, f"{key} did not keep up"
                if turn:
                    assert key[1] == "old" or interval.animated == interval.moves, (
                        "some were stills"
                    )
                    seconds[key] += cpu_seconds(pid) - began
                    moves[key] += interval.moves
    return {key: 1000 * seconds[key] / moves[key] for key in loads}


async def _moves_a_second(sources: dict[str, Path]) -> dict[tuple[str, str], float]:
    """By the rate of presses, and version."""
    seconds, shown, loads = Counter(), Counter(), {}
    async with _serving(sources) as deployments:
        for version, deployment in deployments.items():
            loads[version] = load = LoadGenerator(deployment)
            await load.start_games(BUSY_GAMES)
            await load.settle(await load.press_at(CALM_RATE, SECONDS))
        for rate in BUSY_RATES * TURNS:
            for version, load in loads.items():
                await load.settle(interval := await load.press_at(rate, SECONDS))
                key = f"{rate} presses a second", version
                seconds[key] += interval.seconds
                shown[key] += interval.shown
    return {key: shown[key] / seconds[key] for key in shown}


def _compare(title: str, figures: dict[tuple[str, str], float]) -> list[float]:
    """Print a table, and return its ratios."""
    print(f"| {title} | 0.2.0 | Now | Ratio |\n|---|---|---|---|")
    ratios = []
    for row in dict.fromkeys(row for row, _ in figures):
        old, new = figures[row, "old"], figures[row, "new"]
        ratios.append(new / old)
        print(f"| {row} | {old:.1f} | {new:.1f} | {new / old:.2f} |")
    print(flush=True)
    return ratios


def run(parts: list[str]) -> bool:
    met = True
    with tempfile.TemporaryDirectory() as folder:
        sources = {"old": _check_out(Path(folder)), "new": ROOT}
        if "cost" in parts:
            ratios = _compare("CPU ms a move", asyncio.run(_costs(sources)))
            met = max(ratios) <= MOST_COST
        if "load" in parts:
            ratios = _compare("Moves a second", asyncio.run(_moves_a_second(sources)))
            met = met and min(ratios) >= LEAST_MOVES
    return met


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= {"cost", "load"}:
        sys.exit("The parts are cost and load.")
    # A full collection of all that the loopback servers keep would count as the bot's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    sys.exit(0 if run(sys.argv[1:] or ["cost", "load"]) else 1)
