"""Checks the Kalah solver against every vector: `python -m benchmarks.kalah_values`."""

import argparse
import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.compile_cache import use_cache
from bot.games.catalogue import DEFAULT

VECTORS = Path(__file__).parents[1] / "tests" / "vectors" / "kalah-values.json"


@dataclass(frozen=True, slots=True)
class Verdict:
    checked: int
    wrong: tuple[str, ...]
    seconds: float

    def __str__(self) -> str:
        right = self.checked - len(self.wrong)
        summary = f"Kalah values: {right} of {self.checked} exact, in {self.seconds:.1f} CPU s"
        return "\n".join((summary, *(f"Wrong: {position}" for position in self.wrong)))


def check_values(cache_dir: Path, seeds: int = endgames.DEFAULT_SEEDS) -> Verdict:
    use_cache(cache_dir)
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415 - compiles into the cache

    endgames.prepare(cache_dir, seeds, "kalah")
    solver = KalahSolver(cache_dir, seeds)
    vectors = json.loads(VECTORS.read_text(encoding="utf-8"))
    started = time.process_time()
    wrong = tuple(
        vector["position"]
        for vector in vectors
        if solver.values(DEFAULT.parse(vector["position"])) != vector["values"]
    )
    return Verdict(len(vectors), wrong, time.process_time() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = range(endgames.SMALLEST, endgames.LARGEST + 1)
    parser.add_argument("--seeds", type=int, choices=sizes, default=endgames.DEFAULT_SEEDS)
    seeds = parser.parse_args().seeds
    verdict = check_values(load_settings().mancala_cache_dir, seeds)
    print(verdict)
    return 1 if verdict.wrong else 0


if __name__ == "__main__":
    sys.exit(main())
