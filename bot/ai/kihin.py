"""The computer's three Kihin players."""

from bot.ai.kernels.kihin import evaluate, gap_at, play
from bot.ai.levels import Level
from bot.ai.rows import Board, RowEngine, packed_rows, pit_of
from bot.ai.temperament import Temperament
from bot.games.kihin import Kihin
from bot.games.rows import NAMES, RowPosition

TEMPERAMENTS = {
    Level.EASY: Temperament(nodes=50, turns=1, whim=1.0, counts_to=2),
    Level.MEDIUM: Temperament(nodes=2_000, turns=3, whim=1.0),
    Level.HARD: Temperament(nodes=300_000, turns=40, whim=0.4),
}


def board_of(position: RowPosition) -> Board:
    assert isinstance(position, Kihin)
    mine, theirs = packed_rows(position)
    gap = 0 if position.gap is None else gap_at(pit_of(NAMES[position.gap]))
    return Board(mine + gap, theirs)


ENGINE = RowEngine(play, evaluate, board_of, TEMPERAMENTS)
