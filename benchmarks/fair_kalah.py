"""Finds Kalah starts that are proved draws: `python -m benchmarks.fair_kalah [--check]`.

South wins from nearly all equal rows, so the engine ranks them and the solver tries South's worst
first. Every limit is in nodes, so the list is the same on any machine, but a faster solver admits
other rows. So `--check` proves the listed ones again. It needs 1.5 GB of memory.
"""

# ruff: noqa: PLC0415 - importing compiles, which has to wait until the cache has been chosen

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace

from adapters.settings import load_settings
from benchmarks.fair_lists import SEEDS_A_SIDE, Row, candidates, write_or_check
from bot.games.catalogue import DEFAULT

STARTS = 100
ROUNDS = ((2_000, 6_000), (30_000, 3_000))
"""The nodes that each estimate may use, and how many rows go on to the next round."""
TABLE_SEEDS = 24
PROOF_NODES = 2_000_000
"""A start that needs more is dropped, which also keeps Perfect quick."""
CHECK_NODES = 10 * PROOF_NODES


def _estimate(row: Row, nodes: int) -> float:
    from bot.ai.engines.kalah import ENGINE
    from bot.ai.engines.rows import PackedSearch

    start = replace(DEFAULT.start, cells=(*row, 0) * 2)
    return PackedSearch(ENGINE, start, nodes).worth(list("ABCDEF"))


def _likeliest_first() -> list[Row]:
    rows = candidates()
    for nodes, kept in ROUNDS:
        rows = sorted(rows, key=lambda row: _estimate(row, nodes))[:kept]
    return rows


def _draws(rows: list[Row], nodes: int) -> Iterator[Row]:
    from bot.ai.kernels.kalah.endgame import build
    from bot.ai.kernels.kalah.transposition import new_entries
    from bot.ai.solvers.kalah.search import OutOfNodes, Search

    table, entries = build(TABLE_SEEDS), new_entries()
    table.flags.writeable = False
    for tried, row in enumerate(rows, 1):
        entries.fill(0)  # so that no start's cost depends on those before it
        search = Search(table, entries, (row, row), nodes, either_row=False)
        try:
            is_draw = not search.can_take(SEEDS_A_SIDE + 1) and search.can_take(SEEDS_A_SIDE)
        except OutOfNodes:
            continue
        if is_draw:
            print(f"Candidate {tried}, {row}, is a draw in {search.nodes:,} nodes.", flush=True)
            yield row


def find() -> list[Row]:
    load_settings().search_config.apply()
    return list(itertools.islice(_draws(_likeliest_first(), PROOF_NODES), STARTS))


def confirm(rows: list[Row]) -> list[Row]:
    load_settings().search_config.apply()
    return list(_draws(rows, CHECK_NODES))


if __name__ == "__main__":
    sys.exit(write_or_check("kalah", find, __doc__, confirm))
