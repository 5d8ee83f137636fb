"""Alpha-beta search for any two-row game.

The game's kernels arrive as function pointers, so the search is compiled once for all games.

A *queue* packs the moves still to be tried like a row: each pit's byte is its urgency, or zero.
"""

from bot.ai.kernels import transposition
from bot.ai.kernels.jit import kernel, part, types
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import INT, PITS, WIN, Budget, Evaluate, Play, count, lead, placed
from bot.ai.kernels.transposition import NO_NOTE, PIT_MASK, TABLE, VALUE_SHIFT, HashTable

INFINITY = 4 * WIN

# Depth is spent faster by a move that ends the turn, so that runs of extra turns are seen through.
TURN_DEPTH = 2
EXTRA_TURN_DEPTH = 1

REMEMBERED_URGENCY = board.CELL_MASK
EXTRA_TURN_URGENCY = 200
QUIET_URGENCY = 100

_GAME = (types.FunctionType(board.PLAY), types.FunctionType(board.EVALUATE), INT)


@part
def _final_value(mine: int, theirs: int) -> int:
    margin = lead(mine, theirs)
    return board.SEED * margin + WIN * ((margin > 0) - (margin < 0))


@part
def _queue(play: Play, rules: int, mine: int, theirs: int, note: int) -> int:
    """The remembered move first, then extra turns, then whatever banks most."""
    queue = 0
    for pit in range(PITS):
        my_row, their_row, status = play(mine, theirs, pit, rules)
        if status == board.ILLEGAL:
            continue
        if note != NO_NOTE and pit == note & PIT_MASK:
            urgency = REMEMBERED_URGENCY
        elif status == board.EXTRA_TURN:
            urgency = EXTRA_TURN_URGENCY
        else:
            urgency = QUIET_URGENCY + lead(my_row, their_row) - lead(mine, theirs)
        queue += placed(urgency, pit)
    return queue


@part
def _most_urgent(queue: int) -> int:
    """The next move to try. Ties go to the pit nearest the store, which disturbs others least."""
    best = 0
    for pit in range(1, PITS):
        if count(queue, pit) >= count(queue, best):
            best = pit
    return best


@kernel(INT(*_GAME, TABLE, INT[::1], INT, INT, INT, INT, INT, INT))
def move_value(
    play: Play,
    evaluate: Evaluate,
    rules: int,
    table: HashTable,
    budget: Budget,
    mine: int,
    theirs: int,
    pit: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """What a legal move is worth to its mover. Outside `alpha` to `beta` it is only a bound.

    Once the budget is negative, the value means nothing.
    """
    budget[0] -= 1
    mine, theirs, status = play(mine, theirs, pit, rules)
    if status == board.OVER:
        return _final_value(mine, theirs)
    if status == board.EXTRA_TURN:
        sign, depth = 1, depth - EXTRA_TURN_DEPTH
    else:
        sign, depth = -1, depth - TURN_DEPTH
        mine, theirs, alpha, beta = theirs, mine, -beta, -alpha
    if depth <= 0:
        return sign * evaluate(mine, theirs)
    note = transposition.recall(table, mine, theirs)
    if transposition.settles(note, depth, alpha, beta):
        return sign * (note >> VALUE_SHIFT)

    best, best_pit = -INFINITY, 0
    queue = _queue(play, rules, mine, theirs, note)
    while queue and best < beta and budget[0] >= 0:
        pit = _most_urgent(queue)
        queue -= placed(count(queue, pit), pit)
        floor = max(alpha, best)
        value = move_value(
            play, evaluate, rules, table, budget, mine, theirs, pit, depth, floor, beta
        )
        if value > best:
            best, best_pit = value, pit
    note = transposition.new_note(best_pit, depth, best, alpha, beta)
    transposition.remember(table, mine, theirs, note)
    return sign * best
