"""The packed two-row board, and what a game must supply to be searched on it.

A *row* is one side's half of the board in a 64-bit integer, a byte a cell. Bytes 0-5 are its pits
in sowing order and byte 6 is its store. Byte 7 is the game's own, and must stay under 128.
A board is two rows, `mine` and `theirs`, always as the side to move sees it.

A game supplies two kernels:

- `play(mine, theirs, pit, rules)` gives both rows, still as the mover sees them, and a status.
  `pit` is 0-5, and `rules` holds the variant's options in any form that the game likes.
- `evaluate(mine, theirs)` guesses the mover's final lead, in units of which `SEED` make a seed.

The kernels see no history, so neither the move cap nor a repeated position.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part, types

PITS = 6
STORE = 6
CELL_BITS = 8
CELL_MASK = 0xFF
ONE_IN_EACH_CELL = 0x01_01_01_01_01_01_01

# What `play` reports. When it is OVER, the stores hold the final score.
ILLEGAL, TURN_ENDS, EXTRA_TURN, OVER = range(4)

SEED = 16
WIN = 200 * SEED
"""Added to a lead that is certain, so that any win outranks any guess."""

Play = Callable[[int, int, int, int], tuple[int, int, int]]
Evaluate = Callable[[int, int], int]
Budget = NDArray[np.int64]
"""One integer: the nodes left, which a search counts down."""

INT = types.int64
PLAY = types.UniTuple(INT, 3)(INT, INT, INT, INT)
EVALUATE = INT(INT, INT)


def pack(cells: Sequence[int]) -> int:
    return int.from_bytes(bytes(cells), "little")


@part
def count(row: int, cell: int) -> int:
    return (row >> (CELL_BITS * cell)) & CELL_MASK


@part
def placed(seeds: int, cell: int) -> int:
    """A row that holds nothing but `seeds` in `cell`, to add to another row or take from it."""
    return seeds << (CELL_BITS * cell)


@part
def one_in_first(cells: int) -> int:
    return ONE_IN_EACH_CELL & ((1 << (CELL_BITS * cells)) - 1)


@part
def in_pits(row: int) -> int:
    total = 0
    for pit in range(PITS):
        total += count(row, pit)
    return total


@part
def swept(row: int) -> int:
    return placed(count(row, STORE) + in_pits(row), STORE)


@part
def lead(mine: int, theirs: int) -> int:
    return count(mine, STORE) - count(theirs, STORE)
