"""The computer's levels. This module is light: the bot's own process imports it."""

from enum import StrEnum

from bot.games.position import Variant


class Level(StrEnum):
    """The values are stored with games, so they never change."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def levels_for(variant: Variant) -> tuple[Level, ...]:
    """The levels that play `variant`, weakest first."""
    return (Level.EASY, Level.MEDIUM, Level.HARD)
