"""The computer's three Kalah players."""

from bot.ai.engines.rows import PackedPosition, RowEngine, RowLevel, packed_rows
from bot.ai.kernels.kalah.rules import EMPTY_CAPTURE, evaluate, play
from bot.ai.levels import Level
from bot.games.kalah import START, Kalah
from bot.games.rows import RowPosition

LEVELS = {
    Level.EASY: RowLevel(nodes=50, turns=1, noise=1.0, counts_to=2),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=3, noise=1.0),
    Level.HARD: RowLevel(nodes=500_000, turns=40, noise=0.4),
}


def board_of(position: RowPosition) -> PackedPosition:
    assert isinstance(position, Kalah)
    return PackedPosition(
        *packed_rows(position), rules=EMPTY_CAPTURE if position.empty_capture else 0
    )


class KalahEngine(RowEngine):
    def seeds_to_count(self, position: RowPosition, move: str) -> float:
        """The seeds to follow, scaled down in larger games, or Easy would overlook nearly all."""
        scale = min(sum(START.cells) / sum(position.cells), 1)
        return scale * super().seeds_to_count(position, move)


ENGINE = KalahEngine(play, evaluate, board_of, LEVELS)
