"""Kalah's move and evaluation on the packed board."""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import PITS, STORE, count, in_pits, lead, one_in_first, placed, swept

EMPTY_CAPTURE, EITHER_ROW = 1, 2
"""The flags in `rules`."""

# A lap is numbered from the mover's first pit: own pits 0-5, own store 6, the other pits 7-12.
LAP = 13

# A seed in a pit is worth part of a banked one, and more if sowing it feeds the opponent nothing.
SEED_IN_ROW = 3
SEED_STAYING_HOME = 6
HOARDED_SEED = 9
"""For a search that is too short to see by itself what keeping seeds is worth."""


@part
def _sow(mine: int, theirs: int, pit: int, seeds: int) -> tuple[int, int]:
    laps, reach = seeds // LAP, pit + seeds % LAP
    mine += laps * one_in_first(STORE + 1) - placed(seeds, pit)
    mine += one_in_first(min(reach, STORE) + 1) - one_in_first(pit + 1)
    theirs += laps * one_in_first(PITS)
    if reach > STORE:
        theirs += one_in_first(min(reach - STORE, PITS))
    if reach >= LAP:
        mine += one_in_first(reach - LAP + 1)
    return mine, theirs


@part
def _capture(mine: int, theirs: int, last: int, rules: int) -> tuple[int, int]:
    facing = PITS - 1 - last
    prize = count(theirs, facing)
    if prize or rules & EMPTY_CAPTURE:
        return mine - placed(1, last) + placed(prize + 1, STORE), theirs - placed(prize, facing)
    return mine, theirs


@kernel(board.PLAY)
def play(mine: int, theirs: int, pit: int, rules: int) -> tuple[int, int, int]:
    seeds = count(mine, pit)
    if seeds == 0:
        return mine, theirs, board.ILLEGAL
    mine, theirs = _sow(mine, theirs, pit, seeds)
    last = (pit + seeds) % LAP
    if last < PITS and count(mine, last) == 1:
        mine, theirs = _capture(mine, theirs, last, rules)
    movers, others = (mine, theirs) if last == STORE else (theirs, mine)
    if in_pits(movers) == 0 or (rules & EITHER_ROW and in_pits(others) == 0):
        return swept(mine), swept(theirs), board.OVER
    return mine, theirs, board.EXTRA_TURN if last == STORE else board.TURN_ENDS


@part
def _prospects(row: int, seed_in_row: int) -> int:
    value = 0
    for pit in range(PITS):
        seeds = count(row, pit)
        value += seed_in_row * seeds
        value += SEED_STAYING_HOME * seeds * (pit + seeds <= STORE)
    return value


@part
def _guess(mine: int, theirs: int, seed_in_row: int) -> int:
    banked = lead(mine, theirs)
    value = board.SEED * banked + _prospects(mine, seed_in_row) - _prospects(theirs, seed_in_row)
    if abs(banked) > in_pits(mine) + in_pits(theirs):
        value += board.WIN if banked > 0 else -board.WIN
    return value


@kernel(board.EVALUATE)
def evaluate(mine: int, theirs: int) -> int:
    return _guess(mine, theirs, SEED_IN_ROW)


@kernel(board.EVALUATE)
def evaluate_as_hoarder(mine: int, theirs: int) -> int:
    return _guess(mine, theirs, HOARDED_SEED)
