"""The computer's levels."""

from enum import StrEnum


class Level(StrEnum):
    """The values are stored with games, so they never change."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"
    PERFECT = "perfect"
