"""The transposition table of the two-row search.

A slot is three integers: the two rows, so that a match is exact, and a *note*. From its lowest
bit, a note packs the best pit (3 bits), the kind of bound (2), the depth (11) and the signed value.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part, types

HashTable = NDArray[np.int64]
TABLE = types.int64[:, ::1]

MINE, THEIRS, NOTE = range(3)
NO_NOTE = 0

AT_LEAST, AT_MOST = 1, 2
EXACT = AT_LEAST | AT_MOST

PIT_MASK = 0b111
BOUND_SHIFT = 3
DEPTH_SHIFT = 5
DEPTH_MASK = 0x7FF
VALUE_SHIFT = 16

# Large odd numbers, whose products spread every cell over the high bits.
MIX_MINE = 0x2545_F491_4F6C_DD1D
MIX_THEIRS = 0x5851_F42D_4C95_7F2D
HIGH_BITS_SHIFT = 32

NODES_A_SLOT = 4
"""Most nodes are leaves, which are not stored."""


def new_table(nodes: int) -> HashTable:
    """Room for a search of `nodes`. The size is a power of two, so a mask finds the slot."""
    return np.zeros((1 << (nodes // NODES_A_SLOT).bit_length(), NOTE + 1), np.int64)


@part
def _slot(table: HashTable, mine: int, theirs: int) -> int:
    mixed = mine * MIX_MINE + theirs * MIX_THEIRS
    mixed = (mixed ^ (mixed >> HIGH_BITS_SHIFT)) * MIX_MINE
    return (mixed >> HIGH_BITS_SHIFT) & (len(table) - 1)


@part
def recall(table: HashTable, mine: int, theirs: int) -> int:
    slot = _slot(table, mine, theirs)
    if table[slot, MINE] == mine and table[slot, THEIRS] == theirs:
        return int(table[slot, NOTE])
    return NO_NOTE


@part
def remember(table: HashTable, mine: int, theirs: int, note: int) -> None:
    slot = _slot(table, mine, theirs)
    table[slot, MINE] = mine
    table[slot, THEIRS] = theirs
    table[slot, NOTE] = note


@part
def new_note(pit: int, depth: int, value: int, alpha: int, beta: int) -> int:
    bound = (AT_LEAST if value > alpha else 0) | (AT_MOST if value < beta else 0)
    return pit | bound << BOUND_SHIFT | depth << DEPTH_SHIFT | value << VALUE_SHIFT


@part
def settles(note: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the note's value can stand in for a search of this depth and window."""
    if (note >> DEPTH_SHIFT) & DEPTH_MASK < depth:
        return False
    bound, value = (note >> BOUND_SHIFT) & EXACT, note >> VALUE_SHIFT
    return bound == EXACT or (value >= beta if bound == AT_LEAST else value <= alpha)
