"""Guesses which move will settle a position soonest. It affects speed only, never a value.

The weights were fitted to the nodes spent on random middle games, so they favour a short proof
over a strong move. Where many seeds are in play, a network's guess at the move's value is added.
Changing either changes what each position costs: check the book.
"""

import numpy as np

from bot.ai.kernels.jit import part
from bot.ai.kernels.kalah.pits import LAP
from bot.ai.kernels.rows.board import PITS, SEED, STORE, count
from bot.ai.kernels.rows.indexing import COUNTS, seeds_in
from bot.ai.kernels.rows.network import guess_gain, read_weights

EXTRA_TURN = 1 << 14
SEED_BANKED = 80
ANY_BANKED = 42
PIT_NEARER_STORE = 4

# What the move leaves in the mover's row.
SEED_KEPT = 12
SEED_THREATENED = 8
OWN_EXTRA_TURN = 32
OWN_EMPTY_PIT = -12

# What it leaves in the opponent's.
THEIR_EXTRA_TURN = -16
THEIR_SEED_PASSING_STORE = -4
THEIR_ROOM_TO_WAIT = -4
THEIR_EMPTY_PITS = (14, 14, 14, 14, 14, 38)

NETWORK = read_weights(__package__)
"""Learnt by `benchmarks.kalah_weights`."""
FEWEST_SEEDS_TO_GUESS = 28
"""With fewer, a guess costs more time than it saves."""
GUESSED_GAIN = 2
GUESSED_EXTRA_TURN = 550
EXTRA_TURN_NEARER_STORE = 30


def _pit_worth(pit: int, seeds: int) -> tuple[int, int, int, int]:
    """As the mover's pit, as the opponent's, and a bit for the cell where it ends. Padded."""
    last = (pit + seeds) % LAP
    if not seeds:
        return OWN_EMPTY_PIT, THEIR_EMPTY_PITS[pit], 0, 0
    theirs = THEIR_EXTRA_TURN * (last == STORE)
    if pit + seeds < STORE:
        theirs += THEIR_ROOM_TO_WAIT * (PITS - 1 - pit)
    else:
        theirs += THEIR_SEED_PASSING_STORE * (pit + seeds - STORE)
    return OWN_EXTRA_TURN * (last == STORE), theirs, 1 << last, 0


WORTHS = np.array([[_pit_worth(pit, n) for n in range(COUNTS)] for pit in range(PITS)], np.int16)
AS_MINE, AS_THEIRS, ENDS_IN = range(3)


@part
def _best_capture(mine: int, theirs: int) -> int:
    ends = 0
    for pit in range(PITS):
        ends |= WORTHS[pit, count(mine, pit), ENDS_IN]
    prize = 0
    for pit in range(PITS):
        captures = ends >> pit & (count(mine, pit) == 0)
        prize = max(prize, captures * count(theirs, PITS - 1 - pit))
    return prize


@part
def promise(theirs: int, mine: int, played: int, banked: int, again: bool) -> int:
    """A move's ordering score. The rows come as `play` reports them, the opponent's first."""
    if again:
        # From the right, because that leaves the other extra turns as they are.
        return EXTRA_TURN + played
    total = SEED_BANKED * banked + ANY_BANKED * (banked > 0) + PIT_NEARER_STORE * played
    total += SEED_KEPT * seeds_in(mine) + SEED_THREATENED * _best_capture(mine, theirs)
    for pit in range(PITS):
        total += WORTHS[pit, count(mine, pit), AS_MINE] + WORTHS[pit, count(theirs, pit), AS_THEIRS]
    return total


@part
def with_guess(score: int, mover: int, other: int, played: int, banked: int, again: bool) -> int:
    """Improves on `promise`, which gave `score` for the same arguments."""
    later = guess_gain(NETWORK, mover, other, seeds_in(mover) + seeds_in(other))
    if again:
        score = GUESSED_EXTRA_TURN + EXTRA_TURN_NEARER_STORE * played
    return score + GUESSED_GAIN * (SEED * banked + (later if again else -later))
