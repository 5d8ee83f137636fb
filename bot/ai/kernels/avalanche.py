"""Avalanche's move and evaluation on the packed board."""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import STORE, count, in_pits, lead, placed, swept

# A lap is numbered from the mover's first pit: own pits 0-5, own store 6, the other pits 7-12.
LAP = 13
THEIR_FIRST = STORE + 1

SEED_IN_PLAY = 4
"""Seeds cross the board so freely that they favour the side to move, whichever row they are in."""


@part
def _held(mine: int, theirs: int, cell: int) -> int:
    return count(mine, cell) if cell <= STORE else count(theirs, cell - THEIR_FIRST)


@part
def _added(mine: int, theirs: int, seeds: int, cell: int) -> tuple[int, int]:
    if cell <= STORE:
        return mine + placed(seeds, cell), theirs
    return mine, theirs + placed(seeds, cell - THEIR_FIRST)


@part
def _sow(mine: int, theirs: int, cell: int) -> tuple[int, int, int]:
    """Both rows after one handful, and the last seed's place in the lap."""
    seeds = _held(mine, theirs, cell)
    mine, theirs = _added(mine, theirs, -seeds, cell)
    for _ in range(seeds):
        cell = cell + 1 if cell + 1 < LAP else 0
        mine, theirs = _added(mine, theirs, 1, cell)
    return mine, theirs, cell


@kernel(board.PLAY)
def play(mine: int, theirs: int, pit: int, _rules: int) -> tuple[int, int, int]:
    if count(mine, pit) == 0:
        return mine, theirs, board.ILLEGAL
    mine, theirs, last = _sow(mine, theirs, pit)
    while last != STORE and _held(mine, theirs, last) > 1:
        mine, theirs, last = _sow(mine, theirs, last)
    if in_pits(mine) == 0 or in_pits(theirs) == 0:
        return swept(mine), swept(theirs), board.OVER
    return mine, theirs, board.EXTRA_TURN if last == STORE else board.TURN_ENDS


@kernel(board.EVALUATE)
def evaluate(mine: int, theirs: int) -> int:
    banked, in_play = lead(mine, theirs), in_pits(mine) + in_pits(theirs)
    value = board.SEED * banked + SEED_IN_PLAY * in_play
    if abs(banked) > in_play:
        value += board.WIN if banked > 0 else -board.WIN
    return value
