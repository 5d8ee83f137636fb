"""Learns Master's network, as `training` describes: `python -m benchmarks.oware_weights`.

Games use the endgame table, and have some random moves. A position's target blends its search's
value with the targets that follow it, as in TD(λ). Stores are left out, so play is for the most
seeds. It takes about six minutes on one core.
"""

from pathlib import Path

import numba
import numpy as np

from benchmarks.training import Examples, learn
from bot.ai.kernels.oware import endgame, search
from bot.ai.kernels.oware.endgame import Gains
from bot.ai.kernels.oware.rules import play
from bot.ai.kernels.oware.search import Words, move_value
from bot.ai.kernels.rows import board
from bot.ai.kernels.rows.board import PITS, SEED, lead, pack
from bot.ai.kernels.rows.indexing import PITS_MASK, seeds_in
from bot.ai.kernels.rows.network import Weights
from bot.ai.kernels.rows.search import INFINITY

FILE = Path(__file__).parents[1] / "bot" / "ai" / "engines" / "oware" / "weights.bin"

NODES_BY_GENERATION = (100, 100, 200, 200, 300, 300, *[500] * 6, 1000)
TABLED_SEEDS = 15
START_ROW = pack([4] * PITS)
RANDOM_OPENING, RANDOM_SHARE = 6, 0.07
LONGEST_GAME = 200
MOVES_IN_THE_TABLE = 8
"""So that the network can stand in for the table where that is smaller."""
LAMBDA = 0.6
DEEPEST = 30


@numba.njit
def _best_move(
    weights: Weights, gains: Gains, entries: Words, mine: int, theirs: int, nodes: int
) -> tuple[int, int]:
    """The pit and its value, at the first depth that spends `nodes`."""
    seeds, state = (
        seeds_in(mine) + seeds_in(theirs),
        np.zeros(search.HISTORY + DEEPEST + 1, np.int64),
    )
    state[search.NODES_LEFT], state[search.SLOT_MASK] = 4 * nodes, len(entries) - 1
    state[search.TABLED_SEEDS], state[search.ROOT_SEEDS] = TABLED_SEEDS, seeds + 1
    state[search.LAST_PLY] = LONGEST_GAME
    pits = [pit for pit in range(PITS) if play(mine, theirs, pit, 0)[2] != board.ILLEGAL]
    found = pits[0], 0
    for depth in range(1, DEEPEST if seeds > TABLED_SEEDS else 2):
        best, floor = pits[0], -INFINITY
        for pit in pits:
            value = move_value(
                weights, gains, entries, state, mine, theirs, pit, depth, floor, INFINITY
            )
            if value > floor:
                best, floor = pit, value
        if state[search.NODES_LEFT] < 0:
            break
        found = best, floor
        pits.insert(0, pits.pop(pits.index(best)))
        if state[search.NODES_LEFT] < 3 * nodes:
            break
    return found


@numba.njit
def _self_play(weights: Weights, gains: Gains, nodes: int, dice: np.random.Generator) -> Examples:
    """One game's positions."""
    examples, entries = np.zeros((LONGEST_GAME, 3), np.int64), np.zeros(1 << 12, np.int64)
    banked, was_best = np.zeros(LONGEST_GAME, np.int64), np.zeros(LONGEST_GAME, np.bool_)
    mine, theirs, moves, in_table, status = START_ROW, START_ROW, 0, 0, board.TURN_ENDS
    while status != board.OVER and moves < LONGEST_GAME and in_table < MOVES_IN_THE_TABLE:
        pit, value = _best_move(weights, gains, entries, mine, theirs, nodes)
        examples[moves] = mine, theirs, value
        is_random = moves < RANDOM_OPENING or dice.random() < RANDOM_SHARE
        other = dice.integers(0, PITS) if is_random else pit
        if play(mine, theirs, other, 0)[2] == board.ILLEGAL:
            other = pit
        in_table += seeds_in(mine) + seeds_in(theirs) <= TABLED_SEEDS
        mine, theirs, status = play(mine, theirs, other, 0)
        banked[moves], was_best[moves] = SEED * lead(mine, theirs), other == pit
        mine, theirs, moves = theirs & PITS_MASK, mine & PITS_MASK, moves + 1
    for move in range(moves - 2, -1, -1):
        if was_best[move]:
            later = banked[move] - examples[move + 1, 2]
            examples[move, 2] = round(LAMBDA * later + (1 - LAMBDA) * examples[move, 2])
    return examples[min(moves, RANDOM_OPENING // 2) : moves]


def main() -> None:
    gains = endgame.build(TABLED_SEEDS)
    gains.flags.writeable = False
    learn(lambda weights, *rest: _self_play(weights, gains, *rest), NODES_BY_GENERATION, FILE)


if __name__ == "__main__":
    main()
