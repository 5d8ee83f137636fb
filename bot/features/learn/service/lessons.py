"""Each person's progress through the lessons."""

import asyncio

from bot.ai.teaching.exercises import Exercise, Feedback, proved_feedback
from bot.service.people import Visitor
from bot.service.service import Service


class Lessons:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def done(self, learner: Visitor, game: str) -> set[str]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.lessons.of(learner.player.id, game)

    async def answer(
        self, learner: Visitor, key: str, exercise: Exercise, moves: tuple[str, ...]
    ) -> Feedback:
        # No search worker is used, so a lesson never waits for a compiler or a live game.
        feedback = await asyncio.to_thread(proved_feedback, exercise, moves)
        if feedback.is_solved:
            async with self._games.writing() as tx:
                await tx.storage.lessons.add(learner.player.id, exercise.line.variant.game, key)
        return feedback
