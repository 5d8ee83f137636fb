"""Times the solver beside CMancala: `python -m benchmarks.kalah_peer --cmancala PATH`.

Both solve Classic, and every value must agree. Each program, on one thread, builds a 20-seed table
in an empty folder and saves it. They then take turns at 30 seeded openings of one to five random
moves, finding the value and a best move with no book and an empty hash table. Times are CPU times,
without compiling or loading the table.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.compile_cache import use_cache
from bot.games.catalogue import CLASSIC
from bot.games.position import Line
from bot.games.rows import RowPosition
from bot.games.sides import Side
from harness.faults.process import cpu_seconds
from harness.matches import random_line

SEEDS = 20
OPENINGS = 30
BUILD_TARGET, SOLVE_TARGET = 0.2, 0.25
LONG = 1.0
"""Seconds. Where the peer takes longer than this, we must not take longer still."""

# CMancala's API mode never opens its book.
CMANCALA_OPTIONS = ("--api", "--cache", "24", "--egdb", str(SEEDS))


def _openings(seed: str) -> list[Line]:
    dice, lines = Random(seed), {}
    while len(lines) < OPENINGS:
        line = random_line(CLASSIC, dice.randint(1, 5), dice)
        lines[line.moves] = line
    return list(lines.values())


def _code(position: RowPosition) -> str:
    cells = int.from_bytes(bytes(position.cells), "little")
    return f"{cells << 1 | (position.turn is Side.SOUTH):027x}"


def _ask_cmancala(binary: Path, folder: Path, position: RowPosition | None) -> tuple[float, int]:
    """Its time and its value. With no position, the time that it takes to be ready."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([binary.absolute(), *CMANCALA_OPTIONS], cwd=folder, **pipes) as peer:

        def ask(command: str) -> list[str]:
            print(command, file=peer.stdin, flush=True)
            return next(line for line in peer.stdout if "OK " in line).split()

        ask(f"MOVES {_code(CLASSIC.start)}")
        ready = cpu_seconds(peer.pid)
        if position is None:
            return ready, 0
        value = int(ask(f"SOLVE {_code(position)}")[2])
        return max(cpu_seconds(peer.pid) - ready, 0.01), value


def compare(binary: Path, folder: Path, seed: str) -> bool:
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415 - compiles into the cache

    began = time.process_time()
    endgames.prepare(folder, SEEDS, "classic")
    ours, (theirs, _) = time.process_time() - began, _ask_cmancala(binary, folder, None)
    print(f"Building the table: {ours:.1f} s beside {theirs:.1f} s, or {ours / theirs:.3f}.\n")
    is_built_quickly = ours <= BUILD_TARGET * theirs
    solver, times, agreed = KalahSolver(folder, SEEDS, "classic"), [], 0
    print(
        "| Opening | Our value | Its value | Ours, s | CMancala, s | Ratio |\n" + "|---" * 6 + "|"
    )
    for line in _openings(seed):
        position, search = line.position, solver.search(line.position)
        began = time.process_time()
        solver.forget()
        search.known_to_reach(take := search.best_take())
        ours, (theirs, value) = time.process_time() - began, _ask_cmancala(binary, folder, position)
        times.append((ours, theirs))
        our_value = position.lead(position.turn) + search.lead(take)
        agreed += our_value == value
        print(
            f"| {''.join(line.moves)} | {our_value} | {value}"
            f" | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |",
            flush=True,
        )
    mean = statistics.geometric_mean(ours / theirs for ours, theirs in times)
    worst = max((ours / theirs for ours, theirs in times if theirs > LONG), default=0)
    print(f"\nThe geometric mean is {mean:.3f}, and the target {SOLVE_TARGET}.")
    print(f"Where it takes over {LONG:.0f} s, the worst ratio is {worst:.2f}, and the target 1.")
    print(f"{agreed} of {OPENINGS} values agree.")
    return agreed == OPENINGS and is_built_quickly and mean <= SOLVE_TARGET and worst <= 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cmancala", type=Path, required=True, metavar="PATH")
    parser.add_argument("--seed", default="report", help="use another for tuning")
    arguments = parser.parse_args()
    if not arguments.cmancala.is_file():
        parser.error(f"There is no program at {arguments.cmancala}.")
    use_cache(load_settings().mancala_cache_dir)
    with tempfile.TemporaryDirectory() as folder:
        return 0 if compare(arguments.cmancala, Path(folder), arguments.seed) else 1


if __name__ == "__main__":
    sys.exit(main())
