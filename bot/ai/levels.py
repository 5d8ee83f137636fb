"""The computer's levels. This module is light: the bot's own process imports it."""

from enum import StrEnum

from bot.games.position import Variant


class Level(StrEnum):
    """The values are stored with games, so they never change."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"


SOLVED = ("kalah", "kihin")
"""The variants, by id, that have an exact solver."""


def levels_for(variant: Variant) -> tuple[Level, ...]:
    """The levels that play `variant`, weakest first."""
    return tuple(level for level in Level if level is not Level.PERFECT or variant.id in SOLVED)


def needs_endgames(variant: Variant, level: Level) -> bool:
    return variant.id == "kalah" and level is Level.PERFECT
