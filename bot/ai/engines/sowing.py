"""The computer's three players at any sowing game that has no quicker kernels of its own."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.ai.engines.engine import Choice
from bot.ai.engines.rows import RowEngine, RowLevel, Search
from bot.ai.kernels.rows.search import TURN_DEPTH
from bot.ai.kernels.sowing.rules import BOARD_WORDS, TUZDYKS
from bot.ai.kernels.sowing.search import move_value
from bot.ai.levels import Level
from bot.games.rows import RowPosition
from bot.games.sowing.rules import Sowing

LEVELS = {
    Level.EASY: RowLevel(nodes=50, turns=1, noise=1.0),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=3, noise=1.0),
    Level.HARD: RowLevel(nodes=300_000, turns=40, noise=0.4),
}

EASY_ATTENTION = 0.4
"""The share of its moves that Easy thinks about. It guesses at the rest."""
USUAL_SEEDS = 48
"""With more, games are longer and a little thought tells more, so Easy thinks less often."""


def board_of(position: Sowing) -> NDArray[np.int64]:
    board = np.zeros(BOARD_WORDS, np.int64)
    board[: len(position.cells)] = position.cells
    board[TUZDYKS] = sum(1 << cell for cell in position.tuzdyks)
    return board


class SowingSearch(Search):
    def __init__(self, position: Sowing, nodes: int) -> None:
        assert position.turn is not None
        super().__init__(position, nodes)
        layout = position.layout
        self._board = board_of(position)
        self._game = layout.width, int(position.rules), layout.pits[position.turn].start

    def _searched(self, pit: int, turns: int, floor: int) -> int:
        depth = turns * TURN_DEPTH
        return move_value(self._table, self._budget, self._board, *self._game, pit, depth, floor)


class SowingEngine(RowEngine):
    def choose_as(self, settings: RowLevel, position: RowPosition, dice: Random) -> Choice:
        is_easy = settings is self.levels[Level.EASY]
        attention = EASY_ATTENTION * min(USUAL_SEEDS / sum(position.cells), 1)
        if is_easy and dice.random() >= attention:
            return Choice(dice.choice(list(position.legal_moves())), nodes=0)
        return super().choose_as(settings, position, dice)

    def search(self, position: RowPosition, settings: RowLevel, *, to_win: bool) -> Search:
        assert isinstance(position, Sowing)
        return SowingSearch(position, settings.nodes)


ENGINE = SowingEngine(LEVELS)
