"""Oware's move and evaluation on the packed board."""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import PITS, STORE, count, in_pits, lead, one_in_first, placed, swept

# The ring is numbered from the mover's first pit: own pits 0-5, then the other pits 6-11.
RING = 2 * PITS
LAP = RING - 1
"""A lap skips the pit that it came from."""

HALF = 24
LEAST_PREY, MOST_PREY = 2, 3

# A side that runs out of quiet moves must sow into danger, and a sweep banks whatever it has kept.
SEED_IN_ROW = 2
QUIET_MOVE = 3
WEAK_PIT = -3


@part
def _reaches_over(row: int, pit: int) -> bool:
    return pit + count(row, pit) >= PITS


@part
def _may_sow(mine: int, theirs: int, pit: int) -> bool:
    return _reaches_over(mine, pit) or (count(mine, pit) > 0 and in_pits(theirs) > 0)


@part
def _can_move(mine: int, theirs: int) -> bool:
    pit = 0
    while pit < PITS and not _may_sow(mine, theirs, pit):
        pit += 1
    return pit < PITS


@part
def _sow(mine: int, theirs: int, pit: int) -> tuple[int, int, int]:
    """Both rows, and the last seed's place in the ring."""
    seeds = count(mine, pit)
    laps, reach = (seeds - 1) // LAP, pit + 1 + (seeds - 1) % LAP
    mine += laps * one_in_first(PITS) - placed(seeds + laps, pit)
    mine += one_in_first(min(reach + 1, PITS)) - one_in_first(pit + 1)
    theirs += laps * one_in_first(PITS)
    if reach >= PITS:
        theirs += one_in_first(min(reach + 1 - PITS, PITS))
    if reach >= RING:
        mine += one_in_first(reach + 1 - RING)
    return mine, theirs, reach % RING


@part
def _capture(mine: int, theirs: int, pit: int) -> tuple[int, int]:
    left, prize = theirs, 0
    while pit >= 0 and LEAST_PREY <= count(theirs, pit) <= MOST_PREY:
        prize += count(theirs, pit)
        left -= placed(count(theirs, pit), pit)
        pit -= 1
    if prize and in_pits(left):
        return mine + placed(prize, STORE), left
    return mine, theirs


@part
def _is_settled(mine: int, theirs: int) -> bool:
    my_store, their_store = count(mine, STORE), count(theirs, STORE)
    return max(my_store, their_store) > HALF or my_store == their_store == HALF


@kernel(board.PLAY)
def play(mine: int, theirs: int, pit: int, _rules: int) -> tuple[int, int, int]:
    if not _may_sow(mine, theirs, pit):
        return mine, theirs, board.ILLEGAL
    mine, theirs, last = _sow(mine, theirs, pit)
    if last >= PITS:
        mine, theirs = _capture(mine, theirs, last - PITS)
    if _is_settled(mine, theirs):
        return mine, theirs, board.OVER
    if not _can_move(theirs, mine):
        return swept(mine), swept(theirs), board.OVER
    return mine, theirs, board.TURN_ENDS


@part
def _prospects(row: int) -> int:
    value = 0
    for pit in range(PITS):
        seeds = count(row, pit)
        value += SEED_IN_ROW * seeds
        value += QUIET_MOVE * (seeds > 0 and not _reaches_over(row, pit))
        value += WEAK_PIT * (seeds < MOST_PREY)
    return value


@kernel(board.EVALUATE)
def evaluate(mine: int, theirs: int) -> int:
    return board.SEED * lead(mine, theirs) + _prospects(mine) - _prospects(theirs)
