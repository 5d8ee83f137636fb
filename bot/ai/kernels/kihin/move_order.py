"""The order in which the Kihin solver tries moves. It decides the cost, and never the result.

The weights were tuned for the smallest proofs, not the best play. That is why they favour lines
with few replies, and lines that bring the end nearer.
"""

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.kihin.move_tables import full_cups, gap_of, has_won, in_cups, moved
from bot.ai.kernels.rows.board import EVALUATE, PITS, STORE, count, lead

SURE = 10_000
"""The score of a mover who wins at once. Its negative means that every move loses at once."""

# The board as it stands.
STONE_AHEAD = 16
SAFE_MOVE = 18
OWN_FULL_CUP = 4
STONE_BANKED_BY_EITHER = -12
OWN_GAP = (-9, -9, 0, -6, 0, 0)

# The mover's best move.
STONE_GAINED = 8
STONE_IN_ROW = 5
GAP_LEFT = (-12, -3, 7, 6, 3, 7)

# A queue is up to six moves, best first. An entry is the opponent's outlook above a pit's 3 bits.
Queue = tuple[int, int, int, int, int, int]
PIT_BITS = 3
NO_MOVE = SURE << PIT_BITS
EMPTY_QUEUE = (NO_MOVE, NO_MOVE, NO_MOVE, NO_MOVE, NO_MOVE, NO_MOVE)


@kernel(EVALUATE)
def outlook(mine: int, theirs: int) -> int:
    """How hard it should be to prove that the mover loses."""
    best, safe_moves = -SURE, 0
    for pit in range(PITS):
        if not count(theirs, pit):
            continue
        my_row, their_row = moved(mine, theirs, pit)
        if has_won(my_row):
            return SURE
        if not has_won(their_row):
            gain = STONE_GAINED * (lead(my_row, their_row) - lead(mine, theirs))
            rows = STONE_IN_ROW * (in_cups(my_row) - in_cups(their_row))
            best, safe_moves = max(best, gain + rows + GAP_LEFT[pit]), safe_moves + 1
    if not safe_moves:
        return -SURE
    return (
        best
        + STONE_AHEAD * lead(mine, theirs)
        + SAFE_MOVE * safe_moves
        + OWN_FULL_CUP * full_cups(mine)
        + STONE_BANKED_BY_EITHER * (count(mine, STORE) + count(theirs, STORE))
        + OWN_GAP[gap_of(mine)]
    )


@part
def _enqueued(queue: Queue, prospects: int, pit: int) -> Queue:
    """The queue with a move added. A tuple stays in registers, where an array is allocated."""
    entry = prospects << PIT_BITS | pit
    return (
        min(queue[0], entry),
        min(queue[1], max(queue[0], entry)),
        min(queue[2], max(queue[1], entry)),
        min(queue[3], max(queue[2], entry)),
        min(queue[4], max(queue[3], entry)),
        min(queue[5], max(queue[4], entry)),
    )


@part
def queue_of(mine: int, theirs: int, pits: int) -> Queue:
    """The moves whose bits are set in `pits`, less those that let the opponent win at once."""
    queue = EMPTY_QUEUE
    for pit in range(PITS):
        if pits >> pit & 1:
            my_row, their_row = moved(mine, theirs, pit)
            queue = _enqueued(queue, outlook(their_row, my_row), pit)
    return queue


@part
def queued_pit(entry: int) -> int:
    return entry & ((1 << PIT_BITS) - 1)
