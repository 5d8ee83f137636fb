"""Learns the network that orders the Kalah solver's moves: `python -m benchmarks.kalah_weights`.

The method is in `training`. A position's target is its value in a short search, or in the endgame
table. Many moves are random, as a proof must answer every move of one side's. It takes about two
minutes on one core. New weights change what each position costs, so check the book afterwards.
"""

from pathlib import Path

import numba
import numpy as np

from benchmarks.training import Examples, learn
from bot.ai.endgames import DEFAULT_SEEDS
from bot.ai.kernels.kalah import endgame
from bot.ai.kernels.kalah.endgame import Takes
from bot.ai.kernels.kalah.pits import play
from bot.ai.kernels.memory import BYTES, SHORTS, Pointer, start_of
from bot.ai.kernels.rows.board import INT, PITS, SEED, count, pack
from bot.ai.kernels.rows.indexing import index_of, seeds_in
from bot.ai.kernels.rows.network import WEIGHTS, Weights, guess_gain
from bot.ai.kernels.rows.search import INFINITY

FILE = Path(__file__).parents[1] / "bot" / "ai" / "kernels" / "kalah" / "weights.bin"

TURNS_BY_GENERATION = (*[2] * 8, *[3] * 8)
START_ROW = pack([4] * PITS)
RANDOM_OPENING, RANDOM_SHARE = 4, 0.25
FEWEST_SEEDS = 16
LONGEST_GAME = 200


@numba.njit(INT(SHORTS, BYTES, INT, INT, INT, INT, INT, INT))
def _move_gain(
    weights: Pointer,
    takes: Pointer,
    mine: int,
    theirs: int,
    pit: int,
    turns: int,
    alpha: int,
    beta: int,
) -> int:
    mine, theirs, banked, again = play(mine, theirs, pit)
    seeds, banked, sign = seeds_in(mine) + seeds_in(theirs), SEED * banked, 1 if again else -1
    alpha, beta = (alpha - banked, beta - banked) if again else (banked - beta, banked - alpha)
    turns, best = turns - (not again), -SEED * seeds
    if seeds <= DEFAULT_SEEDS:
        best = SEED * (2 * takes[index_of(mine, theirs)] - seeds)
    elif mine and not turns:
        best = guess_gain(weights, mine, theirs, seeds)
    else:
        for reply in range(PITS - 1, -1, -1):
            if count(mine, reply) and best < beta:
                floor = max(alpha, best)
                best = max(
                    best, _move_gain(weights, takes, mine, theirs, reply, turns, floor, beta)
                )
    return banked + sign * best


@numba.njit(numba.types.UniTuple(INT, 2)(WEIGHTS, numba.uint8[::1], INT, INT, INT))
def _best_move(
    network: Weights, table: Takes, mine: int, theirs: int, turns: int
) -> tuple[int, int]:
    weights, takes, best, chosen = start_of(network), start_of(table), -INFINITY, 0
    for pit in range(PITS - 1, -1, -1):
        if count(mine, pit):
            gain = _move_gain(weights, takes, mine, theirs, pit, turns, best, INFINITY)
            if gain > best:
                best, chosen = gain, pit
    return chosen, best


@numba.njit
def _self_play(weights: Weights, takes: Takes, turns: int, dice: np.random.Generator) -> Examples:
    examples, mine, theirs, moves = np.zeros((LONGEST_GAME, 3), np.int64), START_ROW, START_ROW, 0
    while mine and seeds_in(mine) + seeds_in(theirs) >= FEWEST_SEEDS:
        pit, gain = _best_move(weights, takes, mine, theirs, turns)
        examples[moves] = mine, theirs, gain
        if moves < RANDOM_OPENING or dice.random() < RANDOM_SHARE:
            pit = dice.integers(0, PITS)
        if count(mine, pit):
            mine, theirs, _, _ = play(mine, theirs, pit)
            moves += 1
    return examples[2:moves]


def main() -> None:
    takes = endgame.build(DEFAULT_SEEDS)
    learn(lambda weights, *rest: _self_play(weights, takes, *rest), TURNS_BY_GENERATION, FILE)


if __name__ == "__main__":
    main()
