"""The exact search. It answers one question: can the mover take at least `target` seeds?

The answer is a bound on the take: a lower one if it reaches the target, else an upper one.

A position's moves lie in scratch memory, `FIELDS` words a pit. Those still worth searching are
queued as sort keys: the move's ordering score (`PROMISE`) above `PIT_BITS` bits for its pit.
"""

from bot.ai.kernels.jit import kernel, part, types
from bot.ai.kernels.kalah.endgame import Takes
from bot.ai.kernels.kalah.move_order import FEWEST_SEEDS_TO_GUESS, NETWORK, promise, with_guess
from bot.ai.kernels.kalah.pits import play
from bot.ai.kernels.kalah.transposition import Entries, bucket_of, recall, remember
from bot.ai.kernels.memory import BYTES, WORDS, Pointer, prefetch, scratch, start_of
from bot.ai.kernels.rows.board import INT, PITS, SEED, Budget, count
from bot.ai.kernels.rows.indexing import index_of, seeds_in
from bot.ai.kernels.rows.network import guess_gain

OUT_OF_NODES = -1
_TAKES = types.Array(types.uint8, 1, "C", readonly=True)

MOVER, OTHER, BANKED, AGAIN, INDEX, PROMISE = range(6)
FIELDS = 6
QUEUE = PITS * FIELDS

PIT_BITS = 3
PIT_MASK = (1 << PIT_BITS) - 1


@part
def _list_moves(
    takes: Pointer, tabled: int, entries: Pointer, moves: Pointer, mine: int, theirs: int
) -> None:
    for pit in range(PITS):
        if count(mine, pit):
            mover, other, banked, again = play(mine, theirs, pit)
            index = index_of(mover, other)
            if index < tabled:
                prefetch(takes, index)
            else:
                prefetch(entries, bucket_of(index))
            move = pit * FIELDS
            moves[move + MOVER], moves[move + OTHER] = mover, other
            moves[move + BANKED], moves[move + AGAIN] = banked, again
            moves[move + INDEX] = index
            # Often not needed, but free while the memory is being fetched.
            moves[move + PROMISE] = promise(mover, other, pit, banked, again)


@part
def _known_bounds(
    takes: Pointer, tabled: int, entries: Pointer, moves: Pointer, pit: int, seeds: int
) -> tuple[int, int]:
    """The least and the most that a move can take, as far as is known without searching."""
    move = pit * FIELDS
    index, banked = moves[move + INDEX], moves[move + BANKED]
    if index < tabled:
        least = most = takes[index]
    else:
        least, most = recall(entries, index, seeds - banked)
    if moves[move + AGAIN]:
        return banked + least, banked + most
    return seeds - most, seeds - least


@part
def _queue_moves(moves: Pointer, pits: int, seeds: int) -> int:
    """Queue the moves whose bits are set in `pits`, likeliest first, and say how many they are."""
    queued, is_worth_guessing = 0, seeds >= FEWEST_SEEDS_TO_GUESS and pits & (pits - 1) != 0
    for pit in range(PITS):
        if pits >> pit & 1:
            move = pit * FIELDS
            score, mover, other = moves[move + PROMISE], moves[move + MOVER], moves[move + OTHER]
            if is_worth_guessing:
                again = moves[move + AGAIN] != 0
                score = with_guess(score, mover, other, pit, moves[move + BANKED], again)
            key = score << PIT_BITS | pit
            for place in range(QUEUE, QUEUE + queued):
                moves[place], key = max(moves[place], key), min(moves[place], key)
            moves[QUEUE + queued] = key
            queued += 1
    return queued


@kernel(INT(types.boolean, BYTES, INT, WORDS, WORDS, INT, INT, INT, INT))
def _search(
    either_row: bool,
    takes: Pointer,
    tabled: int,
    entries: Pointer,
    nodes_left: Pointer,
    mine: int,
    theirs: int,
    index: int,
    target: int,
) -> int:
    seeds = seeds_in(mine) + seeds_in(theirs)
    least, most = (seeds, seeds) if either_row and not theirs else recall(entries, index, seeds)
    if least >= target or most < target:
        return least if least >= target else most
    nodes_before = nodes_left[0]
    if nodes_before <= 0:
        return OUT_OF_NODES
    nodes_left[0] -= 1

    moves = scratch()
    _list_moves(takes, tabled, entries, moves, mine, theirs)
    best, open_pits = 0, 0
    for pit in range(PITS):
        if count(mine, pit):
            low, high = _known_bounds(takes, tabled, entries, moves, pit, seeds)
            if low >= target:
                remember(entries, index, low, most, 1)
                return low
            if high < target:
                best = max(best, high)
            else:
                open_pits |= 1 << pit

    for place in range(QUEUE, QUEUE + _queue_moves(moves, open_pits, seeds)):
        pit = moves[place] & PIT_MASK
        move = pit * FIELDS
        banked, again = moves[move + BANKED], moves[move + AGAIN]
        needed = target - banked if again else seeds - target + 1
        mover, other, after = moves[move + MOVER], moves[move + OTHER], moves[move + INDEX]
        take = _search(either_row, takes, tabled, entries, nodes_left, mover, other, after, needed)
        if take == OUT_OF_NODES:
            return OUT_OF_NODES
        best = max(best, banked + take if again else seeds - take)
        if best >= target:
            remember(entries, index, best, most, nodes_before - nodes_left[0])
            return best
    remember(entries, index, least, best, nodes_before - nodes_left[0])
    return best


@kernel(INT(types.boolean, _TAKES, INT[::1], INT[::1], INT, INT, INT))
def bound(
    either_row: bool,
    table: Takes,
    entries: Entries,
    nodes_left: Budget,
    mine: int,
    theirs: int,
    target: int,
) -> int:
    """A bound on the mover's take, or `OUT_OF_NODES`. It counts `nodes_left[0]` down."""
    takes, index = start_of(table), index_of(mine, theirs)
    if index < len(table):
        return takes[index]
    memory = takes, len(table), start_of(entries), start_of(nodes_left)
    return _search(either_row, *memory, mine, theirs, index, target)


@kernel(INT(INT, INT))
def guess_take(mine: int, theirs: int) -> int:
    seeds = seeds_in(mine) + seeds_in(theirs)
    gain = guess_gain(NETWORK, mine, theirs, seeds)
    return min(max((SEED * seeds + gain + SEED) // (2 * SEED), 0), seeds)
