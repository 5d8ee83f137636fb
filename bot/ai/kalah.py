"""The computer's three Kalah players."""

from bot.ai.kernels.kalah import EMPTY_CAPTURE, evaluate, play
from bot.ai.levels import Level
from bot.ai.rows import Board, RowEngine, packed_rows
from bot.ai.temperament import Temperament
from bot.games.kalah import START, Kalah
from bot.games.rows import RowPosition

TEMPERAMENTS = {
    Level.EASY: Temperament(nodes=50, turns=1, whim=1.0, counts_to=2),
    Level.MEDIUM: Temperament(nodes=2_000, turns=3, whim=1.0),
    Level.HARD: Temperament(nodes=500_000, turns=40, whim=0.4),
}


def board_of(position: RowPosition) -> Board:
    assert isinstance(position, Kalah)
    return Board(*packed_rows(position), rules=EMPTY_CAPTURE if position.empty_capture else 0)


class KalahEngine(RowEngine):
    def seeds_to_count(self, position: RowPosition, move: str) -> float:
        """Scaled down in the larger games, where Easy would otherwise overlook nearly all."""
        scale = min(sum(START.cells) / sum(position.cells), 1)
        return scale * super().seeds_to_count(position, move)


ENGINE = KalahEngine(play, evaluate, board_of, TEMPERAMENTS)
