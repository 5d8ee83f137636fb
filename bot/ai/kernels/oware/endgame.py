"""Fills Oware's endgame table: one byte a position, its gain, at its index.

A *gain* is the mover's lead from the seeds in pits. Positions recur, so those with the same number
of seeds start at zero and are passed over until none changes. Seeds that neither side can force a
capture of therefore count for nobody, although a real repetition sweeps them to their rows' owners.
"""

from collections.abc import Callable
from math import comb

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import kernel, part, types
from bot.ai.kernels.memory import Pointer, start_of
from bot.ai.kernels.oware.rules import play
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import INT, PITS, lead, placed
from bot.ai.kernels.rows.indexing import PITS_MASK, ROWS_HOLDING, index_of, next_row, seeds_in

Gains = NDArray[np.int8]
GAINS = types.Array(types.int8, 1, "C", readonly=True)

Links = NDArray[np.int32]
"""For each position in turn, the indexes that its moves lead to if they bank nothing. Last comes
the best gain of its other moves, less `END`, which makes that negative."""
END = 128
NO_MOVE = -64


@part
def _link(gains: Pointer, links: Pointer, size: int, mine: int, theirs: int) -> int:
    best = NO_MOVE
    first = size
    for pit in range(PITS):
        my_row, their_row, status = play(mine, theirs, pit, 0)
        if status != board.ILLEGAL:
            after = index_of(their_row & PITS_MASK, my_row & PITS_MASK)
            if status == board.OVER or lead(my_row, their_row):
                best = max(best, lead(my_row, their_row) - gains[after])
            else:
                links[size] = after
                size += 1
    if best == NO_MOVE and size == first:
        best = seeds_in(mine) - seeds_in(theirs)
    links[size] = best - END
    return size + 1


@kernel(INT(types.int8[::1], types.int32[::1], INT))
def _link_all(gains: Gains, links: Links, seeds: int) -> int:
    """Link every position that has so many seeds, and return the number of links."""
    size = 0
    for share in range(seeds + 1):
        mine = placed(share, PITS - 1)
        for _ in range(ROWS_HOLDING[share]):
            theirs = placed(seeds - share, PITS - 1)
            for _ in range(ROWS_HOLDING[seeds - share]):
                size = _link(start_of(gains), start_of(links), size, mine, theirs)
                theirs = next_row(theirs)
            mine = next_row(mine)
    return size


@kernel(types.boolean(types.int8[::1], types.int32[::1], INT))
def _pass_over(table: Gains, links: Links, index: int) -> bool:
    """Work out each gain again, from `index` on, and say whether any changed."""
    gains, best, changes = start_of(table), NO_MOVE, 0
    for link in links:
        # Without branches, which would be mispredicted once for every position.
        is_last = link < 0
        best = max(best, link + END if is_last else -gains[max(link, 0)])
        changes |= (gains[index] ^ best) * is_last
        gains[index] = best if is_last else gains[index]
        index, best = index + is_last, NO_MOVE if is_last else best
    return changes != 0


def build(seeds: int, progress: Callable[[int, int], None] | None = None) -> Gains:
    """The table of every position with up to `seeds` in its pits."""
    gains, done = np.zeros(comb(seeds + 2 * PITS, seeds), np.int8), 0
    for in_play in range(seeds + 1):
        positions = comb(in_play + 2 * PITS - 1, in_play)
        links = np.empty(positions * (PITS + 1), np.int32)
        links = links[: _link_all(gains, links, in_play)]
        while _pass_over(gains, links, done):
            pass
        done += positions
        if progress:
            progress(done, len(gains))
    return gains
