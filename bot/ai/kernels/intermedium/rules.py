"""Intermedium's packed board, its move and its evaluation.

A *board* is a row of integers for each side: the height on each cell, then the mask of occupied
cells, the mask of stacks that can move, the number of pieces, and whether the rules are the
published ones. A *path* is the cell that is lifted and then each cell sown; the stack's height
says how much of the array counts.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.intermedium.grid import CELLS, CITY, ON_BOARD, beside, first, size, within
from bot.ai.kernels.jit import kernel, part, types

Ints = NDArray[np.int64]
INT, FLAG = types.int64, types.boolean
BOARD, PATH = INT[:, ::1], INT[::1]

OCCUPIED, MOVABLE, PIECES, PUBLISHED = range(CELLS, CELLS + 4)
BOARD_SHAPE = (2, PUBLISHED + 1)

PIECE = 16
WIN = 10_000 * PIECE

# By the number of stacks that can move. The last few are worth far more than their pieces.
RESERVE = np.array([0, 0, 70, 105, 125, 137, 145, 150, 153])
# By the number of cells held around the enemy city.
SIEGE = np.array([0, 10, 30, 70])
STACK_IN_REACH_OF_CITY = 12
# What an enemy piece is worth as a prospect, by the number of cells still to be filled around it.
PROSPECT = np.array([10, 8, 4, 1, 0])
# The side to move can take its best prospect now, while the other side's may escape first.
WAITING_DISCOUNT = 3


@part
def _drop(board: Ints, side: int, cell: int) -> None:
    board[side, cell] += 1
    board[side, MOVABLE] |= board[side, OCCUPIED] & (1 << cell)
    board[side, OCCUPIED] |= 1 << cell


@part
def _clear(board: Ints, side: int, cell: int) -> None:
    board[side, cell] = 0
    board[side, OCCUPIED] &= ~(1 << cell)
    board[side, MOVABLE] &= ~(1 << cell)


@part
def _struck(board: Ints, side: int, landing: int) -> int:
    """The enemy cells, empty or not, that fall to the piece that has just landed."""
    surrounded = ~beside(ON_BOARD[side] & ~board[side, OCCUPIED], side)
    landed_on = board[side, landing] - 1
    if board[side, PUBLISHED]:
        return surrounded & beside(1 << landing, side) if landed_on == 1 else 0
    return surrounded if landed_on else 0


@kernel(FLAG(BOARD, INT, PATH, BOARD))
def play(board: Ints, side: int, path: Ints, after: Ints) -> bool:
    """Write the board that a legal path leaves into `after`, and say whether it wins."""
    enemy, height = 1 - side, board[side, path[0]]
    for row in range(BOARD_SHAPE[0]):
        for slot in range(BOARD_SHAPE[1]):
            after[row, slot] = board[row, slot]
    _clear(after, side, path[0])
    for step in range(1, height + 1):
        _drop(after, side, path[step])
    fallen = _struck(after, side, path[height])
    taken = fallen & after[enemy, OCCUPIED]
    while taken:
        cell, taken = first(taken), taken & (taken - 1)
        after[enemy, PIECES] -= after[enemy, cell]
        _clear(after, enemy, cell)
    return bool(fallen & CITY[enemy] != 0 or after[enemy, MOVABLE] == 0)


@part
def _value_and_reach(board: Ints, side: int) -> tuple[int, int]:
    """What a side's own pieces are worth, and the cells that it could fill on its way to strike."""
    walls = beside(CITY[1 - side], 1 - side)
    breaches = walls & ~board[side, OCCUPIED]
    stacks = board[side, MOVABLE]
    value = PIECE * board[side, PIECES] + SIEGE[size(walls & ~breaches)]
    value += RESERVE[min(size(stacks), len(RESERVE) - 1)]
    reach = 0
    while stacks:
        cell, stacks = first(stacks), stacks & (stacks - 1)
        near = within(side, cell, board[side, cell] - 1)
        value += STACK_IN_REACH_OF_CITY * (breaches & ~near == 0)
        reach |= near
    return value, reach


@part
def _best_prospect(board: Ints, side: int, reach: int) -> int:
    enemy, holes = 1 - side, ON_BOARD[side] & ~board[side, OCCUPIED]
    victims = board[enemy, OCCUPIED] & ~beside(holes & ~reach, side)
    best = 0
    while victims:
        cell, victims = first(victims), victims & (victims - 1)
        best = max(best, board[enemy, cell] * PROSPECT[size(beside(1 << cell, enemy) & holes)])
    return best


@kernel(INT(BOARD, INT))
def evaluate(board: Ints, side: int) -> int:
    """Guess the lead of the side to move, in units of which `PIECE` make a piece."""
    if board[1 - side, MOVABLE] == 0:
        return WIN
    mine, my_reach = _value_and_reach(board, side)
    theirs, their_reach = _value_and_reach(board, 1 - side)
    mine += _best_prospect(board, side, my_reach)
    theirs += _best_prospect(board, 1 - side, their_reach) // WAITING_DISCOUNT
    return mine - theirs
