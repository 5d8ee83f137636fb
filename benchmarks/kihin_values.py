"""Checks Kihin's vectors and opening table, with no book: `python -m benchmarks.kihin_values`."""

import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.settings import load_settings
from bot.ai.compile_cache import use_cache
from bot.games.kihin import START, VARIANTS

if TYPE_CHECKING:
    from bot.ai.solvers.kihin.solver import KihinSolver

VECTORS = Path(__file__).parents[1] / "tests" / "vectors" / "kihin-values.json"
WORTH = {"win": 1, "loss": -1}

OPENING_TABLE = {"A": "cdef", "B": "bcdef", "C": "def", "D": "cdef", "E": "f", "F": "ef"}
"""South's winning first moves for each gap, as an unrelated program first found them."""


def _new_solver() -> "KihinSolver":
    from bot.ai.solvers.kihin.solver import KihinSolver  # noqa: PLC0415 - compiles, so after `use_cache`

    return KihinSolver(book={})


def check_vectors() -> bool:
    """Solve each vector with an empty hash table, and say whether all came out right."""
    vectors = json.loads(VECTORS.read_text(encoding="utf-8"))
    right, nodes, seconds = 0, [], []
    for vector in vectors:
        solver, began = _new_solver(), time.process_time()
        values = solver.values(VARIANTS[0].after(vector["moves"].split()))
        seconds.append(time.process_time() - began)
        nodes.append(solver.nodes)
        if values == {move: WORTH[result] for move, result in vector["values"].items()}:
            right += 1
        else:
            print(f"Wrong after {vector['moves']}: {values}")
    print(
        f"{right} of {len(vectors)} Kihin vectors reproduced, in {sum(nodes):,} nodes and "
        f"{sum(seconds):.1f} CPU seconds. The worst took {max(nodes):,} and {max(seconds):.2f}.\n"
    )
    return right == len(vectors)


def check_openings() -> bool:
    """Work out the opening table afresh, and say whether it is the one on record."""
    print("| Gap | South's winning first moves | Nodes | CPU seconds |")
    print("|---|---|---|---|")
    table = {}
    for gap in START.legal_moves():
        solver, began = _new_solver(), time.process_time()
        values = solver.values(START.play(gap).position)
        assert values is not None
        table[gap] = "".join(move for move, value in values.items() if value > 0)
        remark = "" if table[gap] == OPENING_TABLE[gap] else " (differs)"
        print(
            f"| {gap} | {' '.join(table[gap])}{remark} "
            f"| {solver.nodes:,} | {time.process_time() - began:.1f} |",
            flush=True,
        )
    return table == OPENING_TABLE


def main() -> int:
    use_cache(load_settings().mancala_cache_dir)
    met = [check_vectors(), check_openings()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
