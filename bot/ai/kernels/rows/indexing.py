"""A number for every way to put seeds in two rows of pits. Stores must be empty.

A position's *index* has no gaps and no collisions, so it is both a place in an endgame table and
an exact hash key. Positions are ordered by their seeds in all, then by the mover's share of them,
then by the rank of the mover's row, then by the rank of the other row.
"""

from math import comb

import numpy as np

from bot.ai.kernels.jit import part
from bot.ai.kernels.rows.board import ONE_IN_EACH_CELL, PITS, STORE, count, placed

ALL_SEEDS = 48
COUNTS = 64
"""The width of tables that are indexed by a number of seeds. A power of two is quickest."""

PITS_MASK = placed(1, STORE) - 1


def _block_starts() -> list[list[int]]:
    starts, start = [[0] * COUNTS for _ in range(COUNTS)], 0
    for seeds in range(ALL_SEEDS + 1):
        for mine in range(seeds + 1):
            starts[mine][seeds - mine] = start
            start += int(ROWS_HOLDING[mine]) * int(ROWS_HOLDING[seeds - mine])
    return starts


ROWS_HOLDING = np.array([comb(n + PITS - 1, PITS - 1) for n in range(COUNTS)], np.int64)
RANK_TERMS = np.array(
    [[comb(n + pit, pit + 1) for n in range(COUNTS)] for pit in range(PITS - 1)], np.int64
)
BLOCK_STARTS = np.array(_block_starts(), np.int64)


@part
def seeds_in(row: int) -> int:
    return count(row * ONE_IN_EACH_CELL, PITS - 1)


@part
def rank(row: int) -> int:
    """Its place among rows of as many seeds. Moving a seed towards the store lowers it."""
    running_totals = row * ONE_IN_EACH_CELL
    total = 0
    for pit in range(PITS - 1):
        total += RANK_TERMS[pit, count(running_totals, pit)]
    return total


@part
def next_row(row: int) -> int:
    """The row of as many seeds whose rank is one higher."""
    pit = 1
    while pit < PITS - 1 and not count(row, pit):
        pit += 1
    first = count(row, 0)
    return row - placed(first, 0) - placed(1, pit) + placed(first + 1, pit - 1)


@part
def index_of(mine: int, theirs: int) -> int:
    start: int = BLOCK_STARTS[seeds_in(mine), seeds_in(theirs)]
    width: int = ROWS_HOLDING[seeds_in(theirs)]
    return start + rank(mine) * width + rank(theirs)
