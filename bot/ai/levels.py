"""The computer's levels."""

from enum import StrEnum


class Level(StrEnum):
    """How strongly the computer plays. The values are stored with games, so they never change."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"
    PERFECT = "perfect"
    RIVAL = "rival"
    """Not a step on the scale: its strength follows each person's results."""
