"""A position in which the learner makes the move."""

from dataclasses import dataclass

from bot.ai.teaching.exercises import Exercise, Goal
from bot.ai.teaching.ideas.idea import Idea


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """One lesson: a position, a goal and its text, which is translated when it is shown."""

    key: str
    """It is stored as progress and carried by controls, so it never changes."""
    title: str
    task: str
    moral: str
    """What to take away, once it is solved."""
    position: str
    goal: Goal
    solution: str
    """One right line. Any other that reaches the goal is accepted too."""
    is_tactic: bool = False
    ideas: tuple[Idea, ...] = ()
    """Those that it teaches. A game's explanations name no others."""

    def exercise(self, game: str) -> Exercise:
        return Exercise(game, self.position, self.goal, tuple(self.solution.split()))
