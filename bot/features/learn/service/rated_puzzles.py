"""Rated puzzles, and each person's puzzle rating, which only a first try changes."""

from dataclasses import dataclass
from functools import partial

from bot.ai.advice import Explanation
from bot.ai.teaching import answers
from bot.ai.teaching.exercises import Exercise, Feedback
from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.features.learn.service.puzzle_stock import EXERCISE, PuzzleStock
from bot.features.learn.service.puzzles import no_such_puzzle
from bot.games.position import Variant
from bot.service.people import Visitor
from bot.service.ratings.glicko import Rating
from bot.service.service import Service
from storage.puzzles import PuzzleRating, StockedPuzzle
from storage.records import Player

BEGINNER = PuzzleRating(1000.0, 200.0, Rating().volatility)


@dataclass(frozen=True, slots=True)
class RatedPuzzle:
    """A puzzle, with one person's puzzle rating and their result on it."""

    id: int
    exercise: Exercise
    difficulty: float
    rating: PuzzleRating
    solved: bool | None
    """Whether their first try solved it, or None until that try is over."""
    change: int | None = None
    """The change in their rating, if this request made one."""


class RatedPuzzles:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._stock = service.use(PuzzleStock)
        self._computer = service.computer

    async def ratings(self, player: Player) -> dict[str, PuzzleRating]:
        """The player's puzzle rating in each game."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.puzzle_attempts.ratings(player.id)

    async def next(self, solver: Visitor, variant: Variant) -> RatedPuzzle:
        if variant.game not in PUZZLE_GAMES:
            raise no_such_puzzle()
        rating = (await self.ratings(solver.player)).get(variant.game, BEGINNER)
        picked = await self._stock.pick(solver.player.id, variant.game, rating.rating)
        async with self._games.writing() as tx:
            await tx.storage.puzzle_attempts.note_shown(solver.player.id, picked.id, tx.now)
        return await self.get(solver, picked.id)

    async def get(self, solver: Visitor, puzzle_id: int) -> RatedPuzzle:
        async with self._games.reading() as tx:
            attempts, player = tx.storage.puzzle_attempts, solver.player.id
            stocked = _known(await tx.storage.puzzle_stock.get(puzzle_id))
            rating = (await attempts.ratings(player)).get(stocked.game, BEGINNER)
            return _as_rated(stocked, rating, await attempts.result(player, puzzle_id))

    async def judge(self, solver: Visitor, puzzle: RatedPuzzle, moves: tuple[str, ...]) -> Feedback:
        job = partial(answers.feedback, puzzle.exercise, moves)
        return await self._computer.in_background(job, solver)

    async def explain(
        self, solver: Visitor, exercise: Exercise, done: tuple[str, ...] = (), wrong: str = ""
    ) -> Explanation:
        job = partial(answers.explain_answer, exercise, done, wrong)
        return await self._computer.in_background(job, solver)

    async def finish(self, solver: Visitor, puzzle_id: int, *, solved: bool) -> RatedPuzzle:
        """Record a first try, rating it as a game between person and puzzle. Ignore later ones."""
        async with self._games.writing() as tx:
            attempts, player = tx.storage.puzzle_attempts, solver.player.id
            stocked = _known(await tx.storage.puzzle_stock.get(puzzle_id))
            old = (await attempts.ratings(player)).get(stocked.game, BEGINNER)
            if (earlier := await attempts.result(player, puzzle_id)) is not None:
                return _as_rated(stocked, old, earlier)
            person = Rating(old.rating, old.deviation, old.volatility)
            puzzle = Rating(stocked.rating, stocked.deviation)
            person, puzzle = person.after([(puzzle, solved)]), puzzle.after([(person, not solved)])
            new = PuzzleRating(
                person.value,
                person.deviation,
                person.volatility,
                old.solved + solved,
                old.tried + 1,
            )
            await attempts.finish(player, puzzle_id, tx.now, solved=solved)
            await attempts.rate(player, stocked.game, new)
            await tx.storage.puzzle_stock.rate(puzzle_id, puzzle.value, puzzle.deviation)
        return _as_rated(stocked, new, solved, round(new.rating) - round(old.rating))


def _known(stocked: StockedPuzzle | None) -> StockedPuzzle:
    if stocked is None:
        raise no_such_puzzle()
    return stocked


def _as_rated(
    stocked: StockedPuzzle, rating: PuzzleRating, solved: bool | None, change: int | None = None
) -> RatedPuzzle:
    exercise = EXERCISE.validate_json(stocked.exercise)
    return RatedPuzzle(stocked.id, exercise, stocked.rating, rating, solved, change)
