"""The sowing engine's move and evaluation, on a board in an array.

A *board* is a word for each cell, numbered as in `bot.games.rows`, and at `TUZDYKS` a word with a
bit for each cell that is a tuzdyk. A `side` is the cell of its first pit, so its store is
`side + width`, and the other side is `width + 1 - side`.
"""

from bot.ai.kernels.jit import part
from bot.ai.kernels.memory import Pointer
from bot.ai.kernels.rows.board import EXTRA_TURN, OVER, SEED, TURN_ENDS, WIN

# The bits of `Rule`. They are repeated here so that changing them renews the compiled code.
OWN_STORE, OTHER_STORE, FIRST_STAYS, RELAY = 1, 2, 4, 8
CAPTURE_FACING, CAPTURE_LONE, CAPTURE_EVEN, TUZDYK = 16, 32, 64, 128
EITHER_ROW, FINISHER_TAKES, MAJORITY, RACE = 256, 512, 1024, 2048

TUZDYKS = 20
BOARD_WORDS = TUZDYKS + 1
TUZDYK_SEEDS = 3

SEED_IN_ROW = 3
"""A seed in a pit is worth part of a banked one, if its side keeps its own row at the end."""
CLEARED_PIT = 2 * SEED
"""In a race, these tell who is ahead. Counting seeds instead plays worse than guessing."""
SEEDS_TO_FILL_A_TUZDYK = 10
"""A tuzdyk is expected to collect one in this many of the seeds in play."""


@part
def _in_row(board: Pointer, width: int, side: int) -> int:
    total = 0
    for pit in range(side, side + width):
        total += board[pit]
    return total


@part
def _bank(board: Pointer, pit: int, store: int) -> None:
    board[store] += board[pit]
    board[pit] = 0


@part
def _sow(board: Pointer, width: int, rules: int, side: int, cell: int) -> int:
    """Sow the seeds in `cell`, and return the cell of the last."""
    own_skipped = -1 if rules & OWN_STORE else side + width
    other_skipped = -1 if rules & OTHER_STORE else 2 * width + 1 - side
    seeds, board[cell] = board[cell], 0
    if rules & FIRST_STAYS and seeds > 1:
        cell -= 1
    while seeds:
        cell = cell + 1 if cell <= 2 * width else 0
        if cell != own_skipped and cell != other_skipped:
            board[cell] += 1
            seeds -= 1
    return cell


@part
def _may_be_tuzdyk(board: Pointer, width: int, side: int, pit: int) -> bool:
    """Whether that side may win the other's `pit`."""
    other = width + 1 - side
    barring = ((1 << width) - 1) << other | 1 << (pit - other + side)
    return pit < other + width - 1 and not board[TUZDYKS] & barring


@part
def _capture(board: Pointer, width: int, rules: int, side: int, last: int) -> None:
    store, facing = side + width, 2 * width - last
    if side <= last < store:
        if board[last] == 1 and rules & (CAPTURE_FACING if board[facing] else CAPTURE_LONE):
            _bank(board, last, store)
            _bank(board, facing, store)
    elif rules & CAPTURE_EVEN and board[last] % 2 == 0:
        _bank(board, last, store)
    elif (
        rules & TUZDYK and board[last] == TUZDYK_SEEDS and _may_be_tuzdyk(board, width, side, last)
    ):
        _bank(board, last, store)
        board[TUZDYKS] |= 1 << last


@part
def _is_over(board: Pointer, width: int, rules: int, mover: int) -> bool:
    """Whether the game ends with that side to move. It makes any final sweep."""
    other = width + 1 - mover
    mine, theirs = _in_row(board, width, mover), _in_row(board, width, other)
    if rules & MAJORITY and abs(board[mover + width] - board[other + width]) > mine + theirs:
        return True
    if mine and (theirs or not rules & (EITHER_ROW | RACE)):
        return False
    if not rules & RACE:
        across = rules & FINISHER_TAKES
        for pit in range(width):
            _bank(board, mover + pit, (other if across else mover) + width)
            _bank(board, other + pit, (mover if across else other) + width)
    return True


@part
def play(board: Pointer, width: int, rules: int, side: int, pit: int) -> int:
    """Make a legal move from the side's `pit`, counted from 0, and return its status."""
    stores = width, 2 * width + 1
    last = _sow(board, width, rules, side, side + pit)
    while rules & RELAY and last not in stores and board[last] > 1:
        last = _sow(board, width, rules, side, last)
    for cell in range(stores[1] if board[TUZDYKS] else 0):
        if board[TUZDYKS] >> cell & 1:
            _bank(board, cell, stores[1] if cell < width else stores[0])
    if last in stores:
        return OVER if _is_over(board, width, rules, side) else EXTRA_TURN
    _capture(board, width, rules, side, last)
    return OVER if _is_over(board, width, rules, width + 1 - side) else TURN_ENDS


@part
def lead(board: Pointer, width: int, rules: int, side: int) -> int:
    other = width + 1 - side
    if rules & RACE:
        return _in_row(board, width, other) - _in_row(board, width, side)
    return board[side + width] - board[other + width]


@part
def _cleared(board: Pointer, width: int, side: int) -> int:
    """How many pits are empty at the start of the side's row."""
    pits = 0
    while pits < width and not board[side + pits]:
        pits += 1
    return pits


@part
def evaluate(board: Pointer, width: int, rules: int, side: int) -> int:
    """A guess at that side's final lead, in units of which `SEED` make a seed."""
    other = width + 1 - side
    if rules & RACE:
        return CLEARED_PIT * (_cleared(board, width, side) - _cleared(board, width, other))
    ahead = lead(board, width, rules, side)
    value = SEED * ahead
    mine, theirs = _in_row(board, width, side), _in_row(board, width, other)
    if not rules & FINISHER_TAKES:
        value += SEED_IN_ROW * (mine - theirs)
    row = (1 << width) - 1
    tuzdyks = (board[TUZDYKS] >> other & row > 0) - (board[TUZDYKS] >> side & row > 0)
    value += SEED * tuzdyks * (mine + theirs) // SEEDS_TO_FILL_A_TUZDYK
    if abs(ahead) > mine + theirs:
        value += WIN if ahead > 0 else -WIN
    return value
