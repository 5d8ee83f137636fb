"""Kihin's move by table look-up, for the solver, which makes about twenty at every position.

The board is that of `rules.py`, once the gap is chosen and with all 49 stones.
"""

from itertools import cycle, islice, product

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import part
from bot.ai.kernels.kihin.rules import GAP, HOLLOWS, THEIR_FIRST, gap_at
from bot.ai.kernels.rows.board import CELL_BITS, PITS, STORE, count, one_in_first, placed

STONES = 49
MAJORITY = 25

ONE_IN_EACH_CUP = one_in_first(PITS)
CUPS = placed(1, PITS) - 1
BELOW_TOP_BIT = 0x7F * ONE_IN_EACH_CUP

# A sowing is what to add to each row, 1 if it ends in a comparison, and the mover's pit in that.
# Multiplying by that 1 or 0 is quicker than a branch that can't be predicted.
TO_MINE, TO_THEIRS, COMPARES, MY_PIT = range(4)


def _sowing(gap: int, pit: int, stones: int) -> tuple[int, int, int, int]:
    lap = [hollow % HOLLOWS for hollow in range(gap + 1, gap + 1 + HOLLOWS)]
    lap.remove(THEIR_FIRST + pit)
    path = list(islice(cycle(lap), stones))
    mine = sum(placed(1, hollow) for hollow in path if hollow < THEIR_FIRST)
    theirs = sum(placed(1, hollow - THEIR_FIRST) for hollow in path if hollow >= THEIR_FIRST)
    mine, theirs = mine - gap_at(gap), theirs + gap_at(pit) - placed(stones, pit)
    my_pit = min(path[-1], HOLLOWS - 1 - path[-1])
    if my_pit in (STORE, PITS - 1 - pit):
        return mine, theirs, 0, 0
    return mine, theirs, 1, my_pit


def _sowings() -> NDArray[np.int64]:
    sowings = np.zeros((STONES + 1, PITS, PITS, MY_PIT + 1), np.int64)
    for stones, gap, pit in product(range(1, STONES + 1), range(PITS), range(PITS)):
        sowings[stones, gap, pit] = _sowing(gap, pit, stones)
    return sowings


SOWINGS = _sowings()


@part
def gap_of(row: int) -> int:
    return count(row, GAP) - 1


@part
def in_cups(row: int) -> int:
    """The stones in a row's cups. The product adds up its first six bytes in the sixth."""
    return count(row * ONE_IN_EACH_CUP, PITS - 1)


@part
def full_cups(row: int) -> int:
    """How many cups hold anything: just those carry into their byte's top bit."""
    return in_cups(((row + BELOW_TOP_BIT) >> (CELL_BITS - 1)) & ONE_IN_EACH_CUP)


@part
def needs(row: int) -> int:
    """The stones that this side must still bank to win."""
    return MAJORITY - count(row, STORE)


@part
def has_won(row: int) -> bool:
    return needs(row) <= 0


@part
def moved(mine: int, theirs: int, pit: int) -> tuple[int, int]:
    """Both rows after a legal move, still as the mover sees them."""
    # Unsigned, so that numba doesn't test each index for counting from the end.
    stones, gap, cup = np.uint64(count(theirs, pit)), np.uint64(gap_of(mine)), np.uint64(pit)
    mine += int(SOWINGS[stones, gap, cup, TO_MINE])
    theirs += int(SOWINGS[stones, gap, cup, TO_THEIRS])
    my_pit = int(SOWINGS[stones, gap, cup, MY_PIT])
    their_pit = PITS - 1 - my_pit
    surplus = count(mine, my_pit) - count(theirs, their_pit)
    surplus *= int(SOWINGS[stones, gap, cup, COMPARES])
    my_harvest, their_harvest = max(surplus, 0), max(-surplus, 0)
    mine += placed(my_harvest, STORE) - placed(my_harvest, my_pit)
    theirs += placed(their_harvest, STORE) - placed(their_harvest, their_pit)
    if not mine & CUPS:
        theirs = (theirs & ~CUPS) + placed(in_cups(theirs), STORE)
    return mine, theirs
