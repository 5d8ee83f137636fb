"""Presses a second against a real `mancala serve`: `python -m benchmarks.load`. Linux only.

People on a loopback Discord and Slack make legal moves at a fixed rate, whether or not the bot
keeps up, while others keep every search worker busy. Both platforms get a picture of every move.
Then the rate rises in steps until an acknowledgement misses the platforms' limit.
"""

import argparse
import asyncio
import gc
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.faults import CACHE_DIR
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import LIMIT, Interval, LoadGenerator, keep_a_search_waiting
from harness.faults.waiting import until_none

RATE, SECONDS = 100, 300
WORKERS = 2
AGAINST_PERFECT = 20
"""Enough games that searches are still waiting when their boards are slow to show."""
SECONDS_BETWEEN_MOVES = 4
"""In each game, at the steady rate. It sets how many games there are."""
WARMING_UP = 120
"""Seconds. The largest cache, of replayed games, is full after 10,000 moves."""
STEP_SECONDS, STEP_GROWTH, MOST_STEPS = 15, 1.3, 12
MOST_GROWTH = 1.1
"""Memory that grows by less over the steady state counts as flat."""
PUBLIC_URL = "https://pictures.invalid"
"""Never dialled: the loopback Slack fetches from the bot's own port in its place."""

HEADING = (
    "| Asked /s | Moves /s | Repeats /s | Ack p50 ms | p99 | Worst | Missed | Board p50 ms | p99"
    " | Never shown | CPU %: bot | its loop | workers | this script | Searches waiting |"
)


@dataclass
class Costs:
    """Of one interval. CPU is in percent of one core."""

    cpu: dict[str, float] = field(default_factory=dict)
    searches_waiting: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


def _cpu_seconds(deployment: Deployment) -> dict[str, float]:
    def used(path: str) -> float:
        fields = Path(f"/proc/{path}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    pid = deployment.process.pid
    return {
        "bot": used(str(pid)),
        "loop": used(f"{pid}/task/{pid}"),
        "workers": sum(used(str(worker)) for worker in deployment.process.workers()),
        "script": time.process_time(),
    }


async def _measure(
    deployment: Deployment, load: LoadGenerator, rate: float, seconds: float
) -> tuple[Interval, Costs]:
    costs = Costs()

    async def sample() -> None:
        while True:
            metrics = await deployment.process.metrics()
            costs.searches_waiting.append(metrics["mancala_search_queue"])
            costs.megabytes.append(metrics["process_resident_memory_bytes"] / 1e6)
            await asyncio.sleep(2)

    before, began, sampling = _cpu_seconds(deployment), time.monotonic(), deployment.spawn(sample())
    interval = await load.press_at(rate, seconds)
    sampling.cancel()
    took = time.monotonic() - began
    costs.cpu = {k: 100 * (used - before[k]) / took for k, used in _cpu_seconds(deployment).items()}
    await load.settle(interval)
    return interval, costs


def _centile(seconds: Sequence[float], centile: int) -> float:
    """In milliseconds."""
    ranked = sorted(seconds) or [float("nan")]
    return 1000 * ranked[min(len(ranked) * centile // 100, len(ranked) - 1)]


def _print_row(rate: float, interval: Interval, costs: Costs) -> None:
    cells = (
        rate,
        interval.moves / interval.seconds,
        interval.repeats / interval.seconds,
        *(_centile(interval.acknowledgements, centile) for centile in (50, 99, 100)),
        interval.missed,
        *(_centile(interval.boards, centile) for centile in (50, 99)),
        interval.moves - len(interval.boards),
        *costs.cpu.values(),
        statistics.median(costs.searches_waiting or [0]),
    )
    print("| " + " | ".join(f"{cell:.0f}" for cell in cells) + " |", flush=True)


async def _find_the_limit(
    deployment: Deployment, load: LoadGenerator, rate: float, steps: int
) -> list[str]:
    findings: dict[str, str] = {}
    for _ in range(steps):
        rate = round(rate * STEP_GROWTH)
        interval, costs = await _measure(deployment, load, rate, STEP_SECONDS)
        _print_row(rate, interval, costs)
        if interval.repeats or _centile(interval.boards, 99) > 1000 * LIMIT:
            findings.setdefault("boards", f"Boards first fall behind at {rate}/s.")
        if interval.seconds > 1.1 * STEP_SECONDS:
            findings.setdefault("script", f"This script itself can't keep up from {rate}/s.")
        if interval.missed:
            return [*findings.values(), f"An acknowledgement first misses at {rate}/s."]
    return [*findings.values(), f"No acknowledgement missed in the steps up to {rate}/s."]


async def _wait_for_the_workers(deployment: Deployment) -> None:
    """With an empty cache they would be compiling, not searching."""

    async def is_cold() -> bool:
        return (await deployment.process.metrics())["mancala_search_seconds_count"] < 2 * WORKERS

    assert not await until_none(is_cold), "the computer never moved"


async def _load(folder: Path, rate: int, seconds: int, steps: int) -> bool:
    settings = {"MANCALA_WORKERS": str(WORKERS), "MANCALA_PUBLIC_URL": PUBLIC_URL}
    async with deployed(folder, CACHE_DIR, **settings) as deployment:
        deployment.slack.server.forwarding[PUBLIC_URL] = await deployment.process.url(private=False)
        searching = [
            deployment.spawn(keep_a_search_waiting(deployment)) for _ in range(AGAINST_PERFECT)
        ]
        await _wait_for_the_workers(deployment)
        load = LoadGenerator(deployment)
        await load.start_games(rate * SECONDS_BETWEEN_MOVES)
        _, warming = await _measure(deployment, load, rate, WARMING_UP)

        print(HEADING + "\n" + "|---" * (HEADING.count("|") - 1) + "|")
        interval, costs = await _measure(deployment, load, rate, seconds)
        sizes = [costs.megabytes[(len(costs.megabytes) - 1) * fifth // 5] for fifth in range(6)]
        _print_row(rate, interval, costs)
        demands = {
            "no acknowledgement missed": not interval.missed,
            "the rate was kept up with legal moves": interval.moves / interval.seconds
            > 0.98 * rate,
            "every move was shown, with a picture": len(interval.boards) == interval.moves,
            "the workers had searches waiting": statistics.median(costs.searches_waiting) > 0
            and not any(task.done() for task in searching),
            "memory was flat": sizes[-1] < MOST_GROWTH * sizes[0],
        }
        findings = await _find_the_limit(deployment, load, rate, steps) if steps else []
    print(f"\nBefore warming up, the bot took {warming.megabytes[0]:.0f} MB.")
    print(f"Through {seconds} s at {rate}/s it took", *(f"{size:.0f}" for size in sizes), "MB.")
    for demand, is_met in demands.items():
        print(f"{'ok  ' if is_met else 'FAIL'}  {demand}")
    print(*findings, sep="\n")
    return all(demands.values())


def run(rate: int = RATE, seconds: int = SECONDS, steps: int = MOST_STEPS) -> bool:
    # A full collection of all that the loopback servers keep would count as the bot's delay.
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], 1_000_000)
    try:
        with tempfile.TemporaryDirectory() as folder:
            return asyncio.run(_load(Path(folder), rate, seconds, steps))
    finally:
        gc.set_threshold(*usual)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=RATE, help="presses a second")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="of steady state")
    parser.add_argument("--steps", type=int, default=MOST_STEPS, help="the most rises in rate")
    sys.exit(0 if run(**vars(parser.parse_args())) else 1)
