"""The computer's three Oware players."""

from bot.ai.kernels.oware import evaluate, play
from bot.ai.levels import Level
from bot.ai.rows import RowEngine, plain_board
from bot.ai.temperament import Temperament

TEMPERAMENTS = {
    # Sowing only small handfuls hoards seeds, which is good play, so Easy must overlook more.
    Level.EASY: Temperament(nodes=50, turns=1, whim=2.0, counts_to=3, candidates=2),
    Level.MEDIUM: Temperament(nodes=2_000, turns=3, whim=1.0),
    Level.HARD: Temperament(nodes=120_000, turns=40, whim=0.5),
}

ENGINE = RowEngine(play, evaluate, plain_board, TEMPERAMENTS)
