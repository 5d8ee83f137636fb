"""The computer's three Oware players."""

from bot.ai.engines.rows import RowEngine, RowLevel, plain_board
from bot.ai.kernels.oware import evaluate, play
from bot.ai.levels import Level

LEVELS = {
    # Sowing only small handfuls hoards seeds, which is good play, so Easy must overlook more.
    Level.EASY: RowLevel(nodes=50, turns=1, noise=2.0, counts_to=3, candidates=2),
    Level.MEDIUM: RowLevel(nodes=2_000, turns=3, noise=1.0),
    Level.HARD: RowLevel(nodes=120_000, turns=40, noise=0.5),
}

ENGINE = RowEngine(play, evaluate, plain_board, LEVELS)
