"""Picks the few Intermedium moves that are worth searching.

A short stack's paths are all tried. A tall one's are sampled, and its captures found directly.

A *shortlist* has a row for each move, best first: its static evaluation, a key that is the same for
paths that leave the same board, and the path. The last row is scratch, for the path being tried.
"""

import numpy as np

from bot.ai.kernels.intermedium import rules
from bot.ai.kernels.intermedium.grid import CELLS, first, onward, size
from bot.ai.kernels.intermedium.routes import DICE, NODES_LEFT, WORK, route
from bot.ai.kernels.intermedium.rules import BOARD, INT, MOVABLE, OCCUPIED, WIN, Ints
from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.transposition import HIGH_BITS_SHIFT, MIX_THEIRS

SHORTLIST = INT[:, ::1]
VALUE, KEY, PATH_START = range(3)
INFINITY = 2 * WIN
UNUSED = -INFINITY

CELL_KEYS = np.random.default_rng(0).integers(1 << 48, size=CELLS)

# A path has at most this many ways to start, and to go on.
FIRST_WAYS, LATER_WAYS = 4, 3

CAPTURE_NODE_LIMIT = 100
"""The node limit for finding one capture."""


@part
def _random_below(work: Ints, limit: int) -> int:
    work[DICE] = work[DICE] * MIX_THEIRS + 1
    return int((work[DICE] >> HIGH_BITS_SHIFT) % limit)


@part
def _random_path(work: Ints, path: Ints, side: int, height: int) -> None:
    for step in range(height):
        ways = onward(side, path[max(step - 1, 0)], path[step], height - step)
        for _ in range(_random_below(work, size(ways))):
            ways &= ways - 1
        path[step + 1] = first(ways)


@part
def _finish(path: Ints, side: int, height: int, done: int) -> None:
    """Complete a path of `done` steps in the first way possible."""
    for step in range(done, height):
        path[step + 1] = first(onward(side, path[max(step - 1, 0)], path[step], height - step))


@part
def _advance(path: Ints, side: int, height: int) -> bool:
    """Turn a path into the next in order, like an odometer. False if it was the last."""
    for step in range(height - 1, -1, -1):
        ways = onward(side, path[max(step - 1, 0)], path[step], height - step)
        later = ways & -(2 << path[step + 1])
        if later:
            path[step + 1] = first(later)
            _finish(path, side, height, step + 1)
            return True
    return False


@part
def _has_few_paths(height: int, tries: int) -> bool:
    paths = FIRST_WAYS
    for _ in range(height - 1):
        paths = min(paths * LATER_WAYS, tries + 1)
    return paths <= tries


@part
def _insert(moves: Ints, height: int) -> None:
    """Put the scratch row in its place, unless the same move is there already."""
    scratch = len(moves) - 1
    for row in range(scratch):
        if moves[row, KEY] == moves[scratch, KEY] and moves[row, VALUE] == moves[scratch, VALUE]:
            return
    row = scratch - 1
    while row > 0 and moves[row - 1, VALUE] < moves[scratch, VALUE]:
        for slot in range(moves.shape[1]):
            moves[row, slot] = moves[row - 1, slot]
        row -= 1
    for slot in range(PATH_START + height + 1):
        moves[row, slot] = moves[scratch, slot]


@part
def _consider(work: Ints, board: Ints, side: int, path: Ints, after: Ints, moves: Ints) -> None:
    if work[NODES_LEFT] <= 0:
        return
    work[NODES_LEFT] -= 1
    value = WIN if rules.play(board, side, path, after) else -rules.evaluate(after, 1 - side)
    if value > moves[-2, VALUE]:
        height = board[side, path[0]]
        key = after[1 - side, OCCUPIED] - height * CELL_KEYS[path[0]]
        for step in range(1, height + 1):
            key += CELL_KEYS[path[step]]
        moves[-1, VALUE], moves[-1, KEY] = value, key
        _insert(moves, height)


@kernel(INT(WORK, BOARD, INT, INT, INT, INT, BOARD, SHORTLIST))
def try_paths(
    work: Ints,
    board: Ints,
    side: int,
    source: int,
    tries: int,
    enough: int,
    after: Ints,
    moves: Ints,
) -> int:
    """Add the best of up to `tries` paths from `source`. Returns the best value on the list."""
    height, path = board[side, source], moves[-1, PATH_START:]
    in_order = _has_few_paths(height, tries)
    path[0] = source
    for tried in range(tries):
        if not in_order:
            _random_path(work, path, side, height)
        elif tried == 0:
            _finish(path, side, height, tried)
        elif not _advance(path, side, height):
            break
        _consider(work, board, side, path, after, moves)
        if moves[0, VALUE] >= enough:
            break
    return int(moves[0, VALUE])


@part
def _try_captures(
    work: Ints, board: Ints, side: int, source: int, after: Ints, moves: Ints
) -> None:
    """Add a capture of each enemy stack, together with as many of the earlier ones as will fit."""
    path, victims, taken = moves[-1, PATH_START:], board[1 - side, OCCUPIED], 0
    while victims:
        target, victims = victims & -victims, victims & (victims - 1)
        if route(work, board, side, source, target, CAPTURE_NODE_LIMIT, path):
            _consider(work, board, side, path, after, moves)
            if route(work, board, side, source, taken | target, CAPTURE_NODE_LIMIT, path):
                _consider(work, board, side, path, after, moves)
                taken |= target


@kernel(INT(WORK, BOARD, INT, INT, INT, BOARD, SHORTLIST))
def shortlist(
    work: Ints, board: Ints, side: int, tries: int, enough: int, after: Ints, moves: Ints
) -> int:
    """Fill `moves`, stopping early at one that is worth `enough`. Returns the best value."""
    for row in range(len(moves)):
        moves[row, VALUE] = UNUSED
    stacks = board[side, MOVABLE]
    while stacks and moves[0, VALUE] < enough:
        source, stacks = first(stacks), stacks & (stacks - 1)
        try_paths(work, board, side, source, tries, enough, after, moves)
        if moves[0, VALUE] < enough and not _has_few_paths(board[side, source], tries):
            _try_captures(work, board, side, source, after, moves)
    return int(moves[0, VALUE])
