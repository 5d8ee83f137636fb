"""Alpha-beta search on an array board. It spends depth as the packed search in `rows` does.

Each node's scratch memory holds its board, and then each pit's urgency.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels import transposition
from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.memory import WORDS, Pointer, scratch, start_of
from bot.ai.kernels.rows.board import EXTRA_TURN, INT, OVER, SEED, WIN, Budget
from bot.ai.kernels.rows.search import EXTRA_TURN_DEPTH, INFINITY, TURN_DEPTH
from bot.ai.kernels.sowing.rules import BOARD_WORDS, TUZDYKS, evaluate, lead, play
from bot.ai.kernels.transposition import (
    MIX_MINE,
    MIX_THEIRS,
    NO_NOTE,
    PIT_MASK,
    TABLE,
    VALUE_SHIFT,
    HashTable,
)

URGENCIES = BOARD_WORDS
TRIED, QUIET_URGENCY, EXTRA_TURN_URGENCY, REMEMBERED_URGENCY = 0, 500, 1000, 2000


@part
def _copy(source: Pointer, target: Pointer) -> None:
    for word in range(BOARD_WORDS):
        target[word] = source[word]


@part
def _keys(board: Pointer, width: int, side: int) -> tuple[int, int]:
    """Two hashes of the position, which stand for the packed search's two rows."""
    one = other = board[TUZDYKS] << 1 | (side > 0)
    for cell in range(2 * width + 2):
        one = (one + board[cell] + 1) * MIX_MINE
        other = (other ^ (other >> 29) ^ board[cell]) * MIX_THEIRS
    return one, other


@part
def _rank_moves(board: Pointer, width: int, rules: int, side: int, note: int) -> None:
    """The remembered move first, then extra turns, then whatever gains most."""
    trial = scratch()
    for pit in range(width):
        if not board[side + pit]:
            urgency = TRIED
        # A note has no room for a ninth pit, which is therefore tried along with the first.
        elif note != NO_NOTE and (pit ^ note) & PIT_MASK == 0:
            urgency = REMEMBERED_URGENCY
        else:
            _copy(board, trial)
            is_extra_turn = play(trial, width, rules, side, pit) == EXTRA_TURN
            gain = lead(trial, width, rules, side)
            urgency = EXTRA_TURN_URGENCY if is_extra_turn else QUIET_URGENCY + gain
        board[URGENCIES + pit] = urgency


@part
def _take_most_urgent(board: Pointer, width: int) -> int:
    """The next move to try, or -1. Ties go to the pit nearest the store."""
    best = 0
    for pit in range(1, width):
        if board[URGENCIES + pit] >= board[URGENCIES + best]:
            best = pit
    if board[URGENCIES + best] == TRIED:
        return -1
    board[URGENCIES + best] = TRIED
    return best


@kernel(INT(TABLE, WORDS, WORDS, *[INT] * 7))
def _value(
    table: HashTable,
    budget: Pointer,
    before: Pointer,
    width: int,
    rules: int,
    side: int,
    pit: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    budget[0] -= 1
    board = scratch()
    _copy(before, board)
    status = play(board, width, rules, side, pit)
    if status == OVER:
        margin = lead(board, width, rules, side)
        return SEED * margin + WIN * ((margin > 0) - (margin < 0))
    if status == EXTRA_TURN:
        sign, depth = 1, depth - EXTRA_TURN_DEPTH
    else:
        sign, depth = -1, depth - TURN_DEPTH
        side, alpha, beta = width + 1 - side, -beta, -alpha
    if depth <= 0:
        return sign * evaluate(board, width, rules, side)
    one, other = _keys(board, width, side)
    note = transposition.recall(table, one, other)
    if transposition.settles(note, depth, alpha, beta):
        return sign * (note >> VALUE_SHIFT)

    best, best_pit = -INFINITY, 0
    _rank_moves(board, width, rules, side, note)
    for _ in range(width):
        pit = _take_most_urgent(board, width)
        if pit < 0 or best >= beta or budget[0] < 0:
            break
        floor = max(alpha, best)
        value = _value(table, budget, board, width, rules, side, pit, depth, floor, beta)
        if value > best:
            best, best_pit = value, pit
    note = transposition.new_note(best_pit & PIT_MASK, depth, best, alpha, beta)
    transposition.remember(table, one, other, note)
    return sign * best


@kernel(INT(TABLE, INT[::1], INT[::1], *[INT] * 6))
def move_value(
    table: HashTable,
    budget: Budget,
    board: NDArray[np.int64],
    width: int,
    rules: int,
    side: int,
    pit: int,
    depth: int,
    floor: int,
) -> int:
    """What a legal move is worth to its mover, if that is above `floor` and the budget lasts."""
    nodes, cells = start_of(budget), start_of(board)
    return _value(table, nodes, cells, width, rules, side, pit, depth, floor, INFINITY)
