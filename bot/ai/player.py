"""Chooses the computer's move, in this process. A game's search is loaded on its first use."""

import random

from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.engines.engine import Choice
from bot.ai.levels import Level
from bot.games.errors import GameOver
from bot.games.position import Line


def choose_move(line: Line, level: Level, seed: int) -> str:
    """The computer's move. Below Perfect, the same inputs and endgame table give the same one."""
    return think(line, level, seed).move


def think(line: Line, level: Level, seed: int) -> Choice:
    """As `choose_move`, with what the move cost."""
    variant, position = line.variant, line.position
    if position.turn is None:
        raise GameOver
    # The moves are mixed in so one seed can serve a whole game without repeating its noise.
    dice = random.Random(" ".join((str(seed), *line.moves)))
    if level is Level.PERFECT:
        assert variant.id in SOLVED
        return solver_for(variant).choose(position, dice)
    if level is Level.RIVAL:  # with no results to follow
        level = Level.EASY
    return engine_for(variant).choose(position, level, dice)
