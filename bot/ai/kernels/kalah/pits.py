"""Kalah's and Classic's move, without the stores.

Rows are packed as in `rows.board`, with the store's byte at zero. What is already banked changes
nobody's best move, so a position is worth its *take*: how many of the seeds still in pits the
mover ends up with. A mover with an empty row takes none, which is Kalah's whole rule for the
end. In Classic, which ends with `either_row`, a mover facing an empty row also takes them all.
"""

import numpy as np

from bot.ai.kernels.jit import part
from bot.ai.kernels.rows.board import PITS, STORE, count, placed
from bot.ai.kernels.rows.indexing import COUNTS, PITS_MASK

LAP = 13


def _sowing(pit: int, seeds: int) -> tuple[int, int, int, int]:
    """What to add to each row, and the cell of the last seed, padded to a power of two."""
    cells = [(pit + step) % LAP for step in range(1, seeds + 1)]
    mine = sum(placed(1, cell) for cell in cells if cell <= STORE) - placed(seeds, pit)
    theirs = sum(placed(1, cell - STORE - 1) for cell in cells if cell > STORE)
    return mine, theirs, (pit + seeds) % LAP, 0


SOWINGS = np.array([[_sowing(pit, n) for n in range(COUNTS)] for pit in range(PITS)], np.int64)
ADD_TO_MINE, ADD_TO_THEIRS, LAST_CELL = range(3)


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
