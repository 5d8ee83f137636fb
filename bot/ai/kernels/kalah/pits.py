"""Standard Kalah without its stores: the move, and a number for every position.

Rows are packed as in `rows.board`, with the store's byte at zero. What is already banked changes
nobody's best move, so a position is worth its *take*: how many of the seeds still in pits the
mover ends up with. A mover with an empty row takes none, which is the whole rule for the end.

A position's *index* has no gaps and no collisions, so it is both a place in the endgame table and
an exact hash key. Positions are ordered by their seeds in all, then by the mover's share of them,
then by the rank of the mover's row, then by the rank of the other row.
"""

from math import comb

import numpy as np

from bot.ai.kernels.jit import part
from bot.ai.kernels.rows.board import ONE_IN_EACH_CELL, PITS, STORE, count, placed

ALL_SEEDS = 48
LAP = 13
COUNTS = 64
"""The width of tables that are indexed by a number of seeds. A power of two is quickest."""

PITS_MASK = placed(1, STORE) - 1


def _sowing(pit: int, seeds: int) -> tuple[int, int, int, int]:
    """What to add to each row, and the cell of the last seed, padded to a power of two."""
    cells = [(pit + step) % LAP for step in range(1, seeds + 1)]
    mine = sum(placed(1, cell) for cell in cells if cell <= STORE) - placed(seeds, pit)
    theirs = sum(placed(1, cell - STORE - 1) for cell in cells if cell > STORE)
    return mine, theirs, (pit + seeds) % LAP, 0


def _block_starts() -> list[list[int]]:
    starts, start = [[0] * COUNTS for _ in range(COUNTS)], 0
    for seeds in range(ALL_SEEDS + 1):
        for mine in range(seeds + 1):
            starts[mine][seeds - mine] = start
            start += int(ROWS_HOLDING[mine]) * int(ROWS_HOLDING[seeds - mine])
    return starts


SOWINGS = np.array([[_sowing(pit, n) for n in range(COUNTS)] for pit in range(PITS)], np.int64)
ADD_TO_MINE, ADD_TO_THEIRS, LAST_CELL = range(3)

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
def index_of(mine: int, theirs: int) -> int:
    start: int = BLOCK_STARTS[seeds_in(mine), seeds_in(theirs)]
    width: int = ROWS_HOLDING[seeds_in(theirs)]
    return start + rank(mine) * width + rank(theirs)


@part
def play(mine: int, theirs: int, pit: int) -> tuple[int, int, int, bool]:
    """The rows as the next mover sees them, the seeds banked, and whether it is an extra turn."""
    seeds = count(mine, pit)
    last = SOWINGS[pit, seeds, LAST_CELL]
    mine += SOWINGS[pit, seeds, ADD_TO_MINE]
    theirs += SOWINGS[pit, seeds, ADD_TO_THEIRS]
    banked = count(mine, STORE)
    mine &= PITS_MASK
    if last == STORE:
        return mine, theirs, banked, True
    if last < PITS:
        facing = PITS - 1 - last
        prize = count(theirs, facing) * (count(mine, last) == 1)
        captor = min(prize, 1)
        mine -= placed(captor, last)
        theirs -= placed(prize, facing)
        banked += prize + captor
    return theirs, mine, banked, False
