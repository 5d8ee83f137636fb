"""Proves who wins a Kihin position.

A *verdict* is the number of moves in a proof's longest line: positive if the mover wins.

No position can recur. Stores never shrink, so a cycle would bank nothing, and a move that banks
nothing sows only into pits numbered above the gap that it fills. Take the lowest-numbered pit that
is ever the gap in the cycle: stones were lifted from it, and none can have been sown back.

That doesn't rule out 400 moves, so the cap is played as the rules have it. A proof that ends before
the cap holds wherever there are enough moves left for it. One that meets the cap is given a length
too great for the table to keep.
"""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.kihin.move_order import NO_MOVE, queue_of, queued_pit
from bot.ai.kernels.kihin.move_tables import has_won, in_cups, moved, needs
from bot.ai.kernels.kihin.transposition import LONGEST, TABLE, UNKNOWN, HashTable, recall, remember
from bot.ai.kernels.rows.board import INT, PITS, Budget, count

CAPPED = LONGEST + 1


@part
def _last_move(mine: int, theirs: int) -> int:
    """The verdict when a sweep follows this move."""
    for pit in range(PITS):
        if count(theirs, pit):
            row, _ = moved(mine, theirs, pit)
            if in_cups(row) >= needs(row):
                return CAPPED
    return -CAPPED


@part
def _scan_moves(table: HashTable, mine: int, theirs: int, moves_left: int) -> tuple[int, int]:
    """The best verdict that needs no search, and a bit for each pit whose move is still open."""
    # The queue drops moves that let the opponent win at once, so allow for their length.
    verdict, open_pits = -2, 0
    for pit in range(PITS):
        if not count(theirs, pit):
            continue
        my_row, their_row = moved(mine, theirs, pit)
        if has_won(my_row):
            return 1, 0
        if has_won(their_row):
            continue
        reply = recall(table, their_row, my_row, moves_left - 1)
        if reply < 0:
            return 1 - reply, 0
        verdict = min(verdict, -1 - reply)
        open_pits |= (reply == UNKNOWN) << pit
    return verdict, open_pits


@kernel(INT(TABLE, INT[::1], INT, INT, INT))
def prove(table: HashTable, budget: Budget, mine: int, theirs: int, moves_left: int) -> int:
    """The verdict on an unfinished game, or UNKNOWN if the nodes in `budget[0]` run out."""
    if budget[0] <= 0:
        return UNKNOWN
    budget[0] -= 1
    if moves_left == 1:
        return _last_move(mine, theirs)
    verdict, open_pits = _scan_moves(table, mine, theirs, moves_left)
    for entry in queue_of(mine, theirs, open_pits):
        if entry == NO_MOVE or verdict > 0:
            break
        my_row, their_row = moved(mine, theirs, queued_pit(entry))
        reply = prove(table, budget, their_row, my_row, moves_left - 1)
        if reply == UNKNOWN:
            return UNKNOWN
        verdict = 1 - reply if reply < 0 else min(verdict, -1 - reply)
    remember(table, mine, theirs, verdict)
    return verdict
