"""Each person's progress through the lessons."""

import asyncio

from bot.ai.teaching.exercises import Exercise, Feedback, proved_feedback
from bot.games.catalogue import VARIANTS
from bot.games.position import Line, Variant
from bot.games.sides import Side
from bot.service.people import Visitor
from bot.service.saved_lines import Kind, SavedLine
from bot.service.service import Service


class Lessons:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def done(self, learner: Visitor, game: str) -> set[str]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.lessons.of(learner.player.id, game)

    async def open(self, learner: Visitor, game: Variant) -> None:
        """Remember that these are the lessons that the person is on."""
        course, whose = SavedLine(Line.of(game), Side.SOUTH), (learner.player.id, Kind.COURSE)
        async with self._games.writing() as tx:
            await tx.storage.saved_lines.put(course.key, course.record, whose, tx.now)
            await tx.storage.saved_lines.keep_newest(whose, 1)

    async def latest_game(self, learner: Visitor) -> Variant | None:
        """The game that the person last began, or opened the lessons of."""
        async with self._games.reading(snapshot=False) as tx:
            course = await tx.storage.saved_lines.newest(learner.player.id, (Kind.COURSE,))
            played = await tx.storage.games.latest_variant(learner.player.id)
        found = [
            *([(course[0].variant, course[1])] if course else []),
            *([played] if played else []),
        ]
        return VARIANTS[max(found, key=lambda each: each[1])[0]] if found else None

    async def answer(
        self, learner: Visitor, key: str, exercise: Exercise, moves: tuple[str, ...]
    ) -> Feedback:
        # No search worker is used, so a lesson never waits for a compiler or a live game.
        feedback = await asyncio.to_thread(proved_feedback, exercise, moves)
        if feedback.is_solved:
            async with self._games.writing() as tx:
                await tx.storage.lessons.add(learner.player.id, exercise.line.variant.game, key)
        return feedback
