"""Sets Master's compiled search to work on a position, with its network, table and history."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from bot.ai import endgames
from bot.ai.config import SearchConfig, current_config
from bot.ai.engines.rows import Search, packed_rows
from bot.ai.kernels.oware import search as kernels
from bot.ai.kernels.oware.endgame import Gains
from bot.ai.kernels.oware.search import Words
from bot.ai.kernels.rows.board import SEED
from bot.ai.kernels.rows.indexing import seeds_in
from bot.ai.kernels.rows.network import read_weights
from bot.ai.kernels.rows.search import INFINITY
from bot.games.outcome import LAST_MOVE
from bot.games.oware import Oware

DEEPEST = 60
SURE_BONUS = 6 * SEED
SLOTS = 1 << 18

WEIGHTS = read_weights(__package__)
"""Learnt by `benchmarks.oware_weights`."""


class MasterSearch(Search):
    def __init__(self, position: Oware, nodes: int, *, to_win: bool) -> None:
        super().__init__(position, nodes)
        self._rows = packed_rows(position)
        self._gains, self._entries = _gains(), np.zeros(SLOTS, np.int64)
        history = _history(position)
        self._budget = state = np.zeros(kernels.HISTORY + len(history) + DEEPEST + 1, np.int64)
        state[kernels.NODES_LEFT] = nodes
        state[kernels.SLOT_MASK] = SLOTS - 1
        state[kernels.TABLED_SEEDS] = _seeds_in_table(self._gains)
        state[kernels.ROOT_SEEDS] = sum(seeds_in(row) for row in packed_rows(position))
        state[kernels.ROOT_PLY] = len(history)
        state[kernels.LAST_PLY] = len(history) + LAST_MOVE - position.moves_made
        state[kernels.ANY_REPETITION] = position.any_repetition
        self._is_tabled = state[kernels.ROOT_SEEDS] <= state[kernels.TABLED_SEEDS]
        state[kernels.SURE_BONUS] = SURE_BONUS if to_win and not self._is_tabled else 0
        state[kernels.HISTORY : kernels.HISTORY + len(history)] = history

    def best(self, moves: list[str], noises: Mapping[str, int], turns: int) -> tuple[str, int]:
        """The best move. Within the table it adds no noise, which would hide any progress."""
        return super().best(moves, dict.fromkeys(moves, 0) if self._is_tabled else noises, turns)

    def _searched(self, pit: int, turns: int, floor: int) -> int:
        # Most moves are worse than the best so far, and a narrow window shows that soonest.
        if floor > -INFINITY and (value := self._within(pit, turns, floor, floor + 1)) <= floor:
            return value
        return self._within(pit, turns, floor, INFINITY)

    def _within(self, pit: int, depth: int, alpha: int, beta: int) -> int:
        arrays = WEIGHTS, self._gains, self._entries, self._budget
        return kernels.move_value(*arrays, *self._rows, pit, depth, alpha, beta)


def _history(position: Oware) -> Words:
    """The keys of earlier positions, each in any ply of its mover, as the rules keep no order.

    Padding follows them, because the search skips the plies that are too recent to recur.
    """
    assert position.turn is not None
    plies = len(position.seen) + kernels.SHORTEST_CYCLE
    keys = np.zeros(plies, np.int64)
    for side, first in ((position.turn, plies % 2), (position.turn.opponent, 1 - plies % 2)):
        seen = (Oware(cells, turn) for cells, turn in position.seen if turn is side)
        found = [kernels.history_key(*packed_rows(each)) for each in seen]
        keys[first::2][: len(found)] = found
    return keys


def _gains() -> Gains:
    return np.frombuffer(_table(current_config()).current(), np.int8)


@cache
def _table(config: SearchConfig) -> endgames.TableInUse:
    return endgames.TableInUse(config.cache_dir, config.tables["oware"], "oware")


def _seeds_in_table(gains: Gains) -> int:
    return next(n for n in range(endgames.LARGEST + 1) if endgames.table_bytes(n) == len(gains))
