"""Kihin's move and evaluation on the packed board.

Byte 7 of the row that holds the gap is the gap's pit plus one. It is zero in the other row, and in
both until North has chosen the gap.
"""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import PITS, STORE, count, in_pits, lead, one_in_first, placed, swept

GAP = 7
SOUTH_CUP = 5

# Hollows are numbered from the mover's first: own row 0-5, own store 6, the other row 7-12.
THEIR_FIRST = STORE + 1
HOLLOWS = THEIR_FIRST + PITS

# A harvest goes to the side whose row it stands in, so a stone there is partly won.
STONE_IN_ROW = 3


@part
def gap_at(pit: int) -> int:
    return placed(pit + 1, GAP)


@part
def _sow(mine: int, theirs: int, hollow: int, stones: int, gap: int) -> tuple[int, int, int]:
    """Both rows, and the hollow that took the last stone."""
    while stones:
        hollow = (hollow + 1) % HOLLOWS
        if hollow < THEIR_FIRST:
            mine, stones = mine + placed(1, hollow), stones - 1
        elif hollow != THEIR_FIRST + gap:
            theirs, stones = theirs + placed(1, hollow - THEIR_FIRST), stones - 1
    return mine, theirs, hollow


@part
def _harvested(row: int, pit: int, facing_count: int) -> int:
    surplus = max(count(row, pit) - facing_count, 0)
    return row - placed(surplus, pit) + placed(surplus, STORE)


@part
def _compare(mine: int, theirs: int, last: int, gap: int) -> tuple[int, int]:
    my_pit = last if last < STORE else HOLLOWS - 1 - last
    their_pit = PITS - 1 - my_pit
    if last == STORE or their_pit == gap:
        return mine, theirs
    return (
        _harvested(mine, my_pit, count(theirs, their_pit)),
        _harvested(theirs, their_pit, count(mine, my_pit)),
    )


@kernel(board.PLAY)
def play(mine: int, theirs: int, pit: int, rules: int) -> tuple[int, int, int]:
    old_gap, stones = count(mine, GAP) - 1, count(theirs, pit)
    if old_gap < 0:
        cups = SOUTH_CUP * one_in_first(PITS) - placed(SOUTH_CUP, pit)
        return mine, cups + gap_at(pit), board.TURN_ENDS
    if stones == 0:
        return mine, theirs, board.ILLEGAL
    mine, theirs = mine - gap_at(old_gap), theirs - placed(stones, pit)
    mine, theirs, last = _sow(mine, theirs, old_gap, stones, pit)
    mine, theirs = _compare(mine, theirs, last, pit)
    if abs(lead(mine, theirs)) > in_pits(mine) + in_pits(theirs):
        return mine, theirs, board.OVER
    if in_pits(mine) == 0:
        return swept(mine), swept(theirs), board.OVER
    return mine, theirs + gap_at(pit), board.TURN_ENDS


@kernel(board.EVALUATE)
def evaluate(mine: int, theirs: int) -> int:
    return board.SEED * lead(mine, theirs) + STONE_IN_ROW * (in_pits(mine) - in_pits(theirs))
