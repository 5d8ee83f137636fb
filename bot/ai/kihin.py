"""The computer's three Kihin players."""

from dataclasses import replace
from random import Random

from bot.ai.engine import Choice
from bot.ai.kernels.kihin import evaluate, gap_at, play
from bot.ai.levels import Level
from bot.ai.rows import Board, RowEngine, packed_rows, pit_of
from bot.ai.temperament import Temperament
from bot.games.kihin import Kihin
from bot.games.position import Position
from bot.games.rows import NAMES, RowPosition

TEMPERAMENTS = {
    Level.EASY: Temperament(nodes=50, turns=1, whim=1.0, counts_to=4),
    Level.MEDIUM: Temperament(nodes=2_000, turns=3, whim=1.0),
    Level.HARD: Temperament(nodes=300_000, turns=40, whim=0.4),
}

GAP_WHIM = 4.0
"""With its usual whim, a level that looks ahead would always choose the same gap."""


def board_of(position: RowPosition) -> Board:
    assert isinstance(position, Kihin)
    mine, theirs = packed_rows(position)
    gap = 0 if position.gap is None else gap_at(pit_of(NAMES[position.gap]))
    return Board(mine + gap, theirs)


class KihinEngine(RowEngine):
    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        assert isinstance(position, Kihin)
        temperament = self.temperaments[level]
        if position.gap is None:
            temperament = replace(temperament, whim=GAP_WHIM)
        return self.choose_as(temperament, position, dice)


ENGINE = KihinEngine(play, evaluate, board_of, TEMPERAMENTS)
