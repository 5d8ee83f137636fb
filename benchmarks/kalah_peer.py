"""Times the Kalah solver beside CMancala: `python -m benchmarks.kalah_peer --cmancala PATH`.

Each program, on one thread, builds a 20-seed table in an empty folder and saves it. Then it loads
that table and finds the start's value and a best move, with no book and an empty hash table.
Loading counts as part of solving for both. Compiling counts for neither.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from adapters.settings import load_settings
from bot.ai.compile_cache import use_cache
from bot.ai.solvers.kalah import endgame
from bot.games import kalah

SEEDS = 20
START_LEAD = 8
BUILD_TARGET = 1 / 5
SOLVE_TARGET = 1 / 3

# CMancala's API mode never opens its book.
CMANCALA_OPTIONS = ("--api", "--cache", "24", "--egdb", str(SEEDS))
CMANCALA_START = "SOLVE 008080808080800080808080809\n"


@dataclass(frozen=True, slots=True)
class Times:
    """CPU seconds, user and system."""

    build: float
    solve: float


@dataclass(frozen=True, slots=True)
class Comparison:
    ours: Times
    theirs: Times

    @property
    def meets_targets(self) -> bool:
        return all(ours <= target * theirs for _, ours, theirs, target in self._rows())

    def __str__(self) -> str:
        lines = ["| CPU seconds | Ours | CMancala | Ratio | Target |", "|---|---|---|---|---|"]
        lines += (
            f"| {task} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.3f} | {target:.3f} |"
            for task, ours, theirs, target in self._rows()
        )
        return "\n".join(lines)

    def _rows(self) -> list[tuple[str, float, float, float]]:
        return [
            (f"Build a {SEEDS}-seed table", self.ours.build, self.theirs.build, BUILD_TARGET),
            ("Solve the start", self.ours.solve, self.theirs.solve, SOLVE_TARGET),
        ]


def compare(cmancala: Path, cache_dir: Path) -> Comparison:
    """`cache_dir` supplies compiled code only."""
    theirs = time_cmancala(cmancala)
    return Comparison(time_ours(cache_dir), theirs)


def time_ours(cache_dir: Path) -> Times:
    use_cache(cache_dir)
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415 - compiles into the cache

    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        endgame.prepare(Path(folder), SEEDS)
        built = time.process_time()
        search = KalahSolver(Path(folder), SEEDS).search(kalah.START)
        take = search.best_take()
        search.known_to_reach(take)
        solved = time.process_time()
    if search.lead(take) != START_LEAD:
        raise RuntimeError(f"Our solver valued the start at {search.lead(take)}.")
    return Times(built - started, solved - built)


def time_cmancala(binary: Path) -> Times:
    with tempfile.TemporaryDirectory() as folder:
        build, _ = _run(binary, folder, "QUIT\n")
        solve, answer = _run(binary, folder, CMANCALA_START)
    if f"OK EVAL {START_LEAD} " not in answer:
        raise RuntimeError(f"CMancala did not solve the start. It ended: {answer[-200:]!r}")
    return Times(build, solve)


def _run(binary: Path, folder: str, commands: str) -> tuple[float, str]:
    before = _children_seconds()
    finished = subprocess.run(
        [binary.absolute(), *CMANCALA_OPTIONS],
        input=commands,
        cwd=folder,
        capture_output=True,
        text=True,
        check=True,
    )
    return _children_seconds() - before, finished.stdout


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cmancala", type=Path, required=True, metavar="PATH")
    binary = parser.parse_args().cmancala
    if not binary.is_file():
        parser.error(f"There is no program at {binary}.")
    comparison = compare(binary, load_settings().mancala_cache_dir)
    print(comparison)
    return 0 if comparison.meets_targets else 1


if __name__ == "__main__":
    sys.exit(main())
