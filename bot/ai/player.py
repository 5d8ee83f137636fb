"""Chooses the computer's move, in this process. A game's search is loaded on its first use."""

import importlib
import random
from collections.abc import Sequence

from bot.ai.engine import Choice, Engine
from bot.ai.levels import SOLVED, Level
from bot.ai.workshop import solver_for
from bot.games.errors import GameOver
from bot.games.position import Variant

_ENGINE_MODULES = {
    "kalah": "bot.ai.kalah",
    "kihin": "bot.ai.kihin",
    "intermedium": "bot.ai.intermedium",
    "oware": "bot.ai.oware",
    "avalanche": "bot.ai.avalanche",
}

WARMING_STEPS = (
    _ENGINE_MODULES["kalah"],
    _ENGINE_MODULES["kihin"],
    _ENGINE_MODULES["oware"],
    _ENGINE_MODULES["avalanche"],
    "bot.ai.kernels.intermedium",
    "bot.ai.kernels.routes",
    "bot.ai.kernels.shortlist",
    _ENGINE_MODULES["intermedium"],
    *(f"bot.ai.solvers.{game}" for game in SOLVED),
)
"""Modules to load, in order. Intermedium is slow to compile, so it is taken in parts."""


def choose_move(variant: Variant, moves: Sequence[str], level: Level, seed: int) -> str:
    """Below Perfect, the same inputs give the same move."""
    return think(variant, moves, level, seed).move


def think(variant: Variant, moves: Sequence[str], level: Level, seed: int) -> Choice:
    """As `choose_move`, with what the move cost."""
    position = variant.after(moves)
    if position.turn is None:
        raise GameOver
    # The moves are mixed in so that one seed can serve a whole game without repeating its whims.
    dice = random.Random(" ".join((str(seed), *moves)))
    if level is Level.PERFECT:
        assert variant.id in SOLVED
        return solver_for(variant.game).choose(position, dice)
    return engine_for(variant.game).choose(position, level, dice)


def warm_step(module: str) -> None:
    importlib.import_module(module)


def engine_for(game: str) -> Engine:
    """Compiled, or loaded from the cache, on the first call."""
    engine: Engine = importlib.import_module(_ENGINE_MODULES[game]).ENGINE
    return engine
