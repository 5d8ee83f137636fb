"""The computer's levels. This module is light: the bot's own process imports it."""

from enum import StrEnum


class Level(StrEnum):
    """The values are stored with games, so they never change."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
