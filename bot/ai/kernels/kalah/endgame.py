"""Fills the endgame table: one byte a position, its take, at its index.

No search is needed. A move that banks seeds leads to a position with fewer of them, and any other
move only lowers the rank of the mover's row, so in the right order every answer is already there.
"""

from collections.abc import Callable
from math import comb

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import kernel, part, types
from bot.ai.kernels.kalah.pits import play
from bot.ai.kernels.memory import Pointer, start_of
from bot.ai.kernels.rows.board import INT, PITS, count, placed
from bot.ai.kernels.rows.indexing import ROWS_HOLDING, index_of, next_row

Takes = NDArray[np.uint8]

STRIP = 128
"""Rows taken at a time, so that the bytes they lead to stay in the processor's cache."""


@part
def _solve(takes: Pointer, mine: int, theirs: int, seeds: int, either_row: bool) -> None:
    best = seeds if either_row and not theirs else 0
    for pit in range(PITS):
        if count(mine, pit):
            mover, other, banked, again = play(mine, theirs, pit)
            take = takes[index_of(mover, other)]
            best = max(best, banked + take if again else seeds - take)
    takes[index_of(mine, theirs)] = best


@kernel(types.void(types.uint8[::1], INT, INT, types.boolean))
def _fill_split(table: Takes, fewer: int, more: int, either_row: bool) -> None:
    """Solve the positions whose rows hold these numbers of seeds, whichever is to move."""
    takes = start_of(table)
    first = other = placed(more, PITS - 1)
    for strip in range(0, ROWS_HOLDING[more], STRIP):
        one = placed(fewer, PITS - 1)
        for one_rank in range(ROWS_HOLDING[fewer]):
            # Between rows of as many seeds, each pair would otherwise come up twice.
            end = one_rank + 1 if fewer == more else ROWS_HOLDING[more]
            other = first
            for _ in range(strip, min(strip + STRIP, end)):
                _solve(takes, one, other, fewer + more, either_row)
                _solve(takes, other, one, fewer + more, either_row)
                other = next_row(other)
            one = next_row(one)
        first = other


def build(
    seeds: int, progress: Callable[[int, int], None] | None = None, *, either_row: bool = False
) -> Takes:
    """The table of every position with up to `seeds` in its pits."""
    table = np.empty(comb(seeds + 2 * PITS, seeds), np.uint8)
    done = 0
    for in_play in range(seeds + 1):
        for fewer in range(in_play // 2 + 1):
            more = in_play - fewer
            _fill_split(table, fewer, more, either_row)
            done += int(ROWS_HOLDING[fewer] * ROWS_HOLDING[more]) * (1 if fewer == more else 2)
            if progress:
                progress(done, len(table))
    return table
