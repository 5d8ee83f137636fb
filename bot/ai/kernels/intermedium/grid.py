"""Intermedium's grid as bit masks.

Squares are counted along the ranks, with two unused files after g so that no shift wraps round.
A rank is then nine long, so a square's lowest bit is its colour, which is its `side`: 1 for South.
The other bits are its `cell`, 0-43. A *mask* is a set of one side's cells, a bit each.
"""

import numpy as np

from bot.ai.kernels.jit import part

FILES, RANKS = 7, 10
PADDED_FILES = 9
NORTH, SOUTH = 0, 1
CELLS = 44
CITY_FILE = 3
FARTHEST = RANKS - 1

# The changes in a cell's number that a step to the north-west and the north-east make.
NORTH_WEST, NORTH_EAST = 4, 5

# Multiplying this de Bruijn number by a single bit leaves a different top six bits for each.
DE_BRUIJN = 0x03F7_9D71_B4CB_0A89
TOP_SIX_SHIFT, SIX_BITS = 58, 63
BIT_NUMBERS = np.argsort([(DE_BRUIJN << bit >> TOP_SIX_SHIFT) & SIX_BITS for bit in range(64)])


def cell_at(file: int, rank: int) -> tuple[int, int]:
    """The side that can stand there, and the cell."""
    cell, side = divmod(rank * PADDED_FILES + file, 2)
    return side, cell


def file_and_rank(side: int, cell: int) -> tuple[int, int]:
    rank, file = divmod(2 * cell + side, PADDED_FILES)
    return file, rank


def _masks(files: range, ranks: range) -> tuple[int, int]:
    masks = [0, 0]
    for side, cell in (cell_at(file, rank) for file in files for rank in ranks):
        masks[side] |= 1 << cell
    return masks[NORTH], masks[SOUTH]


# Each of these is indexed by side.
ON_BOARD = np.array(_masks(range(FILES), range(RANKS)))
ODD_RANKS = np.array(_masks(range(FILES), range(0, RANKS, 2)))
CORNERS = np.array(_masks(range(0, FILES, FILES - 1), range(0, RANKS, RANKS - 1)))
CITY = np.array(_masks(range(CITY_FILE, CITY_FILE + 1), range(0, RANKS, RANKS - 1)))


@part
def first(mask: int) -> int:
    """The lowest cell of a mask that isn't empty."""
    return int(BIT_NUMBERS[(((mask & -mask) * DE_BRUIJN) >> TOP_SIX_SHIFT) & SIX_BITS])


@part
def size(mask: int) -> int:
    cells = 0
    while mask:
        mask, cells = mask & (mask - 1), cells + 1
    return cells


@part
def diagonal_to(mask: int, side: int) -> int:
    north = mask << NORTH_WEST | mask << NORTH_EAST
    return (north | mask >> NORTH_WEST | mask >> NORTH_EAST) & int(ON_BOARD[side])


@part
def beside(mask: int, side: int) -> int:
    """The other side's cells that are orthogonally next to any of these."""
    # Halving drops South's odd bit, which puts its cells one behind their neighbours to the east.
    mask <<= side
    return (mask | mask >> 1 | mask << NORTH_WEST | mask >> NORTH_EAST) & int(ON_BOARD[1 - side])


@part
def onward(side: int, previous: int, cell: int, steps_left: int) -> int:
    """Where a path can go next and still be completed. At its start, `previous` is `cell`."""
    ways = diagonal_to(1 << cell, side) & ~(1 << previous)
    return ways if steps_left == 1 else ways & ~int(CORNERS[side])


def _within(side: int, cell: int) -> list[int]:
    masks = [1 << cell]
    for _ in range(FARTHEST):
        masks.append(masks[-1] | diagonal_to(masks[-1], side))
    return masks


WITHIN = np.array([[_within(side, cell) for cell in range(CELLS)] for side in (NORTH, SOUTH)])


@part
def within(side: int, cell: int, steps: int) -> int:
    return int(WITHIN[side, cell, min(steps, FARTHEST)])
