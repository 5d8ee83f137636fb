"""Presses a second against a real `mancala serve`: `python -m benchmarks.load`. Linux only.

People on a loopback Discord and Slack make legal moves at a set rate, whether or not the bot keeps
up, while others give the search workers work. Both platforms get a picture of every move. When
every board is behind, people press again, which is not a move.

The rate first rises in steps until the bot makes no more moves. It *keeps up* while it shows 98% as
many boards as were asked for, 99% of them within a second. A new process is then given five times
the highest such rate, and another the same in so many games that it must refuse many presses.
"""

import asyncio
import gc
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.faults import CACHE_DIR
from harness.faults.deployment import Deployment, deployed
from harness.faults.load import Interval, LoadGenerator, keep_a_search_waiting
from harness.faults.process import cpu_seconds
from harness.faults.waiting import until_none

GAMES, CROWD = 400, 1000
WORKERS = 2
AGAINST_PERFECT = 20
FIRST_RATE, STEP_GROWTH, STEP_SECONDS = 60, 1.15, 8
STEPS_PAST_THE_PEAK = 2
KEEPING_UP, LONGEST_WAIT = 0.98, 1.0
OVERLOAD, SECONDS = 5, 60
LEAST_SHARE = 0.85
MOST_GROWTH = 1.1
"""Memory that grows by less in the second half counts as bounded."""
PUBLIC_URL = "https://pictures.invalid"
"""Never dialled: the loopback Slack fetches from the bot's own port in its place."""

HEADING = (
    "| Asked /s | Pressed /s | Moves /s | Ack p50 ms | p99 | Worst | Late | Board p50 ms | p99"
    " | CPU %: bot | its loop | workers | this script | Refused | MB |"
)


@dataclass
class Costs:
    """Of one interval. CPU is in percent of one core."""

    cpu: dict[str, float] = field(default_factory=dict)
    refused: float = 0
    megabytes: list[float] = field(default_factory=list)


def _cpu_seconds(deployment: Deployment) -> dict[str, float]:
    pid = deployment.process.pid
    return {
        "bot": cpu_seconds(pid),
        "loop": cpu_seconds(f"{pid}/task/{pid}"),
        "workers": sum(map(cpu_seconds, deployment.process.workers())),
        "script": time.process_time(),
    }


async def _measure(
    deployment: Deployment, load: LoadGenerator, rate: float, seconds: float
) -> tuple[Interval, Costs]:
    costs = Costs()

    async def sample() -> None:
        while True:
            metrics = await deployment.process.metrics()
            costs.refused = sum(n for name, n in metrics.items() if _counts_refusals(name))
            costs.megabytes.append(metrics["process_resident_memory_bytes"] / 1e6)
            await asyncio.sleep(2)

    before, began, sampling = _cpu_seconds(deployment), time.monotonic(), deployment.spawn(sample())
    interval = await load.press_at(rate, seconds)
    sampling.cancel()
    took = time.monotonic() - began
    costs.cpu = {k: 100 * (used - before[k]) / took for k, used in _cpu_seconds(deployment).items()}
    await load.settle(interval)
    _print_row(rate, interval, costs)
    return interval, costs


def _counts_refusals(metric: str) -> bool:
    return metric.startswith("mancala_requests_total") and "turned-away" in metric


def _centile(seconds: Sequence[float], centile: int) -> float:
    """In milliseconds."""
    ranked = sorted(seconds) or [float("nan")]
    return 1000 * ranked[min(len(ranked) * centile // 100, len(ranked) - 1)]


def _print_row(rate: float, interval: Interval, costs: Costs) -> None:
    cells = (
        rate,
        (interval.moves + interval.repeats) / interval.seconds,
        interval.shown / interval.seconds,
        *(_centile(interval.acknowledgements, centile) for centile in (50, 99, 100)),
        interval.missed,
        *(_centile(interval.boards, centile) for centile in (50, 99)),
        *costs.cpu.values(),
        costs.refused,
        costs.megabytes[-1],
    )
    print("| " + " | ".join(f"{cell:.0f}" for cell in cells) + " |", flush=True)


async def _wait_for_the_workers(deployment: Deployment) -> None:
    """With an empty cache they would be compiling, not searching."""

    async def is_cold() -> bool:
        return (await deployment.process.metrics())["mancala_search_seconds_count"] < 2 * WORKERS

    assert not await until_none(is_cold), "the computer never moved"


@asynccontextmanager
async def _playing(games: int) -> AsyncIterator[tuple[Deployment, LoadGenerator]]:
    settings = {"MANCALA_WORKERS": str(WORKERS), "MANCALA_PUBLIC_URL": PUBLIC_URL}
    with tempfile.TemporaryDirectory() as folder:
        async with deployed(Path(folder), CACHE_DIR, **settings) as deployment:
            pictures = await deployment.process.url(private=False)
            deployment.slack.server.forwarding[PUBLIC_URL] = pictures
            for _ in range(AGAINST_PERFECT):
                deployment.spawn(keep_a_search_waiting(deployment))
            await _wait_for_the_workers(deployment)
            await (load := LoadGenerator(deployment)).start_games(games)
            yield deployment, load
    gc.collect()


async def _capacity() -> tuple[int, float]:
    """The highest rate that it keeps up with, and the most moves that it makes in a second."""
    rate, kept_up, made = FIRST_RATE, 0, []
    async with _playing(GAMES) as playing:
        while not made or max(made) in made[-STEPS_PAST_THE_PEAK:] or rate < 1.3 * kept_up:
            interval, _ = await _measure(*playing, rate, STEP_SECONDS)
            made.append(interval.shown / interval.seconds)
            if (
                made[-1] >= KEEPING_UP * rate
                and _centile(interval.boards, 99) < 1000 * LONGEST_WAIT
            ):
                kept_up = rate
            rate = round(rate * STEP_GROWTH)
    return kept_up, max(made)


async def _overloaded(games: int, rate: int) -> tuple[Interval, Costs]:
    async with _playing(games) as playing:
        return await _measure(*playing, rate, SECONDS)


async def _load() -> bool:
    print(HEADING + "\n" + "|---" * (HEADING.count("|") - 1) + "|")
    kept_up, peak = await _capacity()
    rate = OVERLOAD * (kept_up or FIRST_RATE)
    runs = {games: await _overloaded(games, rate) for games in (GAMES, CROWD)}
    print(f"\nIt keeps up with {kept_up} moves a second, and makes at most {peak:.0f}.")
    demands = {}
    for games, (interval, costs) in runs.items():
        share, sizes = interval.shown / interval.seconds / peak, costs.megabytes
        cold, halfway, last = sizes[0], sizes[len(sizes) // 2], sizes[-1]
        demands |= {
            f"{games} games: the script pressed at the rate": interval.seconds < 1.05 * SECONDS,
            f"{games} games: {share:.0%} of the peak": share >= LEAST_SHARE or games == CROWD,
            f"{games} games: {interval.missed} late acknowledgements": not interval.missed,
            f"{games} games: {cold:.0f}, {halfway:.0f} and {last:.0f} MB": (
                last < MOST_GROWTH * halfway
            ),
        }
    for demand, is_met in demands.items():
        print(f"{'ok  ' if is_met else 'FAIL'}  {demand}")
    return all(demands.values())


if __name__ == "__main__":
    # A full collection of all that the loopback servers keep would count as the bot's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    sys.exit(0 if asyncio.run(_load()) else 1)
