"""The computer's three Kihin players."""

from dataclasses import replace
from random import Random

from bot.ai.engines.engine import Choice
from bot.ai.engines.rows import PackedEngine, PackedPosition, RowLevel, packed_rows, pit_of
from bot.ai.kernels.kihin.rules import evaluate, gap_at, play
from bot.ai.levels import Level
from bot.games.kihin import Kihin
from bot.games.position import Position
from bot.games.rows import SIX, RowPosition

LEVELS = {
    Level.EASY: RowLevel(nodes=50, turns=1, noise=1.0, counts_to=3.7),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=3, noise=1.0),
    Level.HARD: RowLevel(nodes=300_000, turns=40, noise=0.4),
}

GAP_NOISE = 4.0
"""With its usual noise, a level that looks ahead would always choose the same gap."""


def board_of(position: RowPosition) -> PackedPosition:
    assert isinstance(position, Kihin)
    mine, theirs = packed_rows(position)
    gap = 0 if position.gap is None else gap_at(pit_of(SIX.names[position.gap]))
    return PackedPosition(mine + gap, theirs)


class KihinEngine(PackedEngine):
    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        assert isinstance(position, Kihin)
        settings = self.levels[level]
        if position.gap is None:
            settings = replace(settings, noise=GAP_NOISE)
        return self.choose_as(settings, position, dice)


ENGINE = KihinEngine(LEVELS, play, evaluate, board_of)
