"""Master's search: alpha-beta over a network's guesses, an endgame table and the game's history.

Every move is appraised before any is searched. That orders them, and the further an appraisal lies
outside the window, the less deeply its move is searched, unless the result is a surprise.

The *state* is an array of the fields named below, and then a key for each position since the
game's last capture, the search's own line included. A *ply* is a place in that history.

A hash entry packs, from its lowest bit, the best pit (3 bits), the kind of bound (2), the depth
(11), the value plus `INFINITY` (16), and the top half of the key.
"""

import numpy as np
from numpy.typing import NDArray

from bot.ai.kernels.jit import kernel, part
from bot.ai.kernels.memory import SHORTS, SIGNED_BYTES, WORDS, Pointer, prefetch, scratch, start_of
from bot.ai.kernels.oware.endgame import GAINS, Gains
from bot.ai.kernels.oware.rules import play
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import INT, PITS, SEED, lead
from bot.ai.kernels.rows.indexing import PITS_MASK, index_of, seeds_in
from bot.ai.kernels.rows.network import WEIGHTS, Weights, guess_gain
from bot.ai.kernels.rows.search import INFINITY
from bot.ai.kernels.transposition import MIX_MINE, MIX_THEIRS, PIT_MASK, new_note, settles

Words = NDArray[np.int64]

NODES_LEFT = 0
SLOT_MASK = 1
TABLED_SEEDS = 2
ROOT_SEEDS = 3
ROOT_PLY = 4
LAST_PLY = 5
"""Where the move cap ends the game."""
ANY_REPETITION = 6
SURE_BONUS = 7
"""Added to a win that is more than a guess."""
HISTORY = 8

SHORTEST_CYCLE = 2 * PITS
"""Seeds that go all the way round enter every pit, so each must be sown."""
SURE_MARGIN = 2
"""The table can be a seed out where a repetition ends the game."""
UNPROVEN = 4
"""What a tabled gain lacks until a line reaches a capture. The first such line to be found is the
shortest, and following it keeps a won ending from wandering into a repetition."""
GAP_A_PLY = 10
FIRST_REDUCED_DEPTH = 3

HALF_BITS = 32
NOTE_MASK = (1 << HALF_BITS) - 1
VALUE_OFFSET = INFINITY << 16

MINE, THEIRS, GUESS = range(3)
FIELDS = 3
QUEUE = PITS * FIELDS
PIT_BITS = 3


@part
def key_of(mine: int, theirs: int) -> int:
    mixed = mine * MIX_MINE
    mixed = ((mixed ^ (mixed >> HALF_BITS)) + theirs) * MIX_THEIRS
    return mixed ^ ((mixed >> HALF_BITS) & NOTE_MASK)


@kernel(INT(INT, INT))
def history_key(mine: int, theirs: int) -> int:
    """A position's key in the history. It is compiled, since Python's integers don't wrap round."""
    return key_of(mine, theirs)


@part
def _is_swept(state: Pointer, mine: int, theirs: int, ply: int, quiet: int) -> bool:
    """Whether a repetition or the move cap ends the game, `quiet` moves after the last capture."""
    if ply >= state[LAST_PLY]:
        return True
    if quiet < SHORTEST_CYCLE:
        return False
    key = key_of(mine, theirs)
    for earlier in range(ply - SHORTEST_CYCLE, ply - quiet - 1, -2):
        if state[HISTORY + earlier] == key:
            return state[ANY_REPETITION] != 0 or min(seeds_in(mine), seeds_in(theirs)) > 0
    return False


@part
def _sure(state: Pointer, margin: int) -> int:
    return SEED * margin + state[SURE_BONUS] * ((margin >= SURE_MARGIN) - (margin <= -SURE_MARGIN))


@part
def _appraise(
    weights: Pointer,
    gains: Pointer,
    state: Pointer,
    mine: int,
    theirs: int,
    status: int,
    ply: int,
    quiet: int,
) -> tuple[int, bool]:
    """A position's worth to the side to move, and whether searching could tell no more."""
    banked, seeds = lead(mine, theirs), seeds_in(mine) + seeds_in(theirs)
    if _is_swept(state, mine, theirs, ply, quiet):
        return _sure(state, banked + seeds_in(mine) - seeds_in(theirs)), True
    if seeds <= state[TABLED_SEEDS]:
        gain = gains[index_of(mine & PITS_MASK, theirs & PITS_MASK)]
        if seeds < state[ROOT_SEEDS]:
            return _sure(state, banked + gain), True
        return _sure(state, banked + gain) - UNPROVEN * ((gain > 0) - (gain < 0)), False
    gain = min(max(guess_gain(weights, mine, theirs, seeds), -SEED * seeds), SEED * seeds)
    if status == board.OVER:
        return _sure(state, banked) + gain, True
    return SEED * banked + gain, False


@part
def _quiet_after(quiet: int, before: int, after: int) -> int:
    """The moves since a capture, after one that changed the mover's row as given."""
    return (quiet + 1) * ((before ^ after) <= PITS_MASK)


@part
def _enqueue(moves: Pointer, queued: int, key: int) -> None:
    for place in range(QUEUE, QUEUE + queued):
        moves[place], key = max(moves[place], key), min(moves[place], key)
    moves[QUEUE + queued] = key


@kernel(INT(SHORTS, SIGNED_BYTES, WORDS, WORDS, INT, INT, INT, INT, INT, INT, INT))
def _search(  # noqa: C901 - a recursive kernel can't be divided
    weights: Pointer,
    gains: Pointer,
    entries: Pointer,
    state: Pointer,
    mine: int,
    theirs: int,
    ply: int,
    quiet: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    key = state[HISTORY + ply] = key_of(mine, theirs)
    slot, remembered = key & state[SLOT_MASK], -1
    if depth > 1 and (entries[slot] ^ key) >> HALF_BITS == 0:
        note = (entries[slot] & NOTE_MASK) - VALUE_OFFSET
        if settles(note, depth, alpha, beta):
            return note >> 16
        remembered = note & PIT_MASK

    moves, queued, best, best_pit = scratch(), 0, -INFINITY, 0
    for pit in range(PITS - 1, -1, -1):
        my_row, their_row, status = play(mine, theirs, pit, 0)
        if status == board.ILLEGAL:
            continue
        state[NODES_LEFT] -= 1
        since = _quiet_after(quiet, mine, my_row)
        worth, is_final = _appraise(
            weights, gains, state, their_row, my_row, status, ply + 1, since
        )
        if not is_final and depth > 1:
            prefetch(entries, key_of(their_row, my_row) & state[SLOT_MASK])
            move = pit * FIELDS
            moves[move + MINE], moves[move + THEIRS], moves[move + GUESS] = (
                my_row,
                their_row,
                -worth,
            )
            _enqueue(moves, queued, (INFINITY if pit == remembered else -worth) << PIT_BITS | pit)
            queued += 1
        elif -worth >= beta:
            return -worth
        elif -worth > best:
            best, best_pit = -worth, pit
    if depth <= 1:
        return best

    for place in range(queued):
        pit = moves[QUEUE + place] & PIT_MASK
        my_row, their_row = moves[pit * FIELDS + MINE], moves[pit * FIELDS + THEIRS]
        value, floor = moves[pit * FIELDS + GUESS], max(alpha, best)
        since = _quiet_after(quiet, mine, my_row)
        is_high = value >= beta
        reach = depth - 1 - max(floor - value, value - beta, 0) // GAP_A_PLY
        is_guess = state[ROOT_SEEDS] > state[TABLED_SEEDS]
        reach -= is_guess and place > 0 and depth >= FIRST_REDUCED_DEPTH
        ceiling = floor + 1 if place > 0 else beta
        while reach > 0:
            value = -_search(
                weights, gains, entries, state, their_row, my_row, ply + 1, since, reach,
                -ceiling, -floor,
            )  # fmt: skip
            if reach < depth - 1 and (value < beta if is_high else value > floor):
                reach = depth - 1
            elif ceiling <= value < beta:
                ceiling = beta
            else:
                break
        if value > best:
            best, best_pit = value, pit
        if state[NODES_LEFT] < 0:
            return best
        if best >= beta:
            break
    note = new_note(best_pit, depth, best, alpha, beta)
    entries[slot] = (key & ~NOTE_MASK) | (note + VALUE_OFFSET)
    return best


@kernel(INT(WEIGHTS, GAINS, INT[::1], INT[::1], INT, INT, INT, INT, INT, INT))
def move_value(
    network: Weights,
    table: Gains,
    hashed: Words,
    fields: Words,
    mine: int,
    theirs: int,
    pit: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """What a legal move is worth to its mover. Outside `alpha` to `beta` it is only a bound.

    Once `NODES_LEFT` is negative, the value means nothing.
    """
    weights, gains, state = start_of(network), start_of(table), start_of(fields)
    ply = state[ROOT_PLY]
    state[HISTORY + ply] = key_of(mine, theirs)
    state[NODES_LEFT] -= 1
    my_row, their_row, status = play(mine, theirs, pit, 0)
    quiet = _quiet_after(ply, mine, my_row)
    worth, is_final = _appraise(weights, gains, state, their_row, my_row, status, ply + 1, quiet)
    if is_final or depth <= 1:
        return -worth
    return -_search(
        weights, gains, start_of(hashed), state, their_row, my_row, ply + 1, quiet, depth - 1,
        -beta, -alpha,
    )  # fmt: skip
