"""The daily puzzle, and each person's run of solving it."""

import asyncio
import itertools
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.ai.catalogue import SOLVED
from bot.ai.puzzles import Puzzle
from bot.ai.workers.pool import SearchPool
from bot.games.catalogue import VARIANTS
from bot.games.position import Line, Position, Variant
from bot.service.clocks import DAY
from bot.service.people import Visitor
from bot.service.play.computer import refusing_when_busy
from bot.service.refusals import NoSuchPuzzle
from bot.service.repository import Clock, GameRepository
from storage.records import Place, Player

_JSON = TypeAdapter(Puzzle)


@dataclass(frozen=True, slots=True)
class Daily:
    day: int
    variant: Variant
    puzzle: Puzzle

    @property
    def line(self) -> Line:
        return Line.of(self.variant, self.puzzle.moves)

    @property
    def position(self) -> Position:
        return self.line.position


@dataclass(frozen=True, slots=True)
class PuzzleStreak:
    """In days, on each of which at least one puzzle was solved."""

    now: int
    best: int


@dataclass(frozen=True, slots=True)
class Attempt:
    daily: Daily
    move: str
    solved: bool
    counted: bool
    streak: PuzzleStreak


class Puzzles:
    def __init__(self, repository: GameRepository, pool: SearchPool, clock: Clock) -> None:
        self._games = repository
        self._pool = pool
        self._clock = clock
        self._making = asyncio.Lock()

    @property
    def _today(self) -> int:
        return int(self._clock() // DAY)

    async def todays(self, variant: Variant) -> Daily:
        if variant.id not in SOLVED:
            raise NoSuchPuzzle
        day = self._today
        if daily := await self._stored(day, variant):
            return daily
        async with self._making:
            if daily := await self._stored(day, variant):
                return daily
            with refusing_when_busy():
                puzzle = await self._pool.make_puzzle(variant, day)
            async with self._games.writing() as tx:
                await tx.store.puzzles.put(day, variant.id, _JSON.dump_json(puzzle).decode())
        return Daily(day, variant, puzzle)

    async def unmade(self, games: set[str | None]) -> list[str]:
        return [g for g in games if g and not await self._stored(self._today, VARIANTS[g])]

    async def _stored(self, day: int, variant: Variant) -> Daily | None:
        async with self._games.reading() as tx:
            stored = await tx.store.puzzles.get(day, variant.id)
        return Daily(day, variant, _JSON.validate_json(stored)) if stored else None

    async def answer(self, day: int, variant: Variant, typed: str, visitor: Visitor) -> Attempt:
        """An old puzzle can still be answered, but only a first answer on the day counts."""
        daily = await self._stored(day, variant)
        if daily is None:
            raise NoSuchPuzzle
        move = daily.position.play(daily.position.read(typed)).move
        solved, counted = move == daily.puzzle.answer.line[0], False
        if day == self._today:
            async with self._games.writing() as tx:
                counted = await tx.store.puzzles.answer(
                    visitor.player.id, day, variant.id, solved=solved
                )
        return Attempt(daily, move, solved, counted, await self.streak(visitor.player))

    async def streak(self, player: Player) -> PuzzleStreak:
        async with self._games.reading() as tx:
            days = await tx.store.puzzles.days_solved(player.id)
        # Consecutive days keep the same distance from their index.
        runs = [
            len(list(run)) for _, run in itertools.groupby(enumerate(days), lambda e: e[1] - e[0])
        ]
        is_alive = bool(days) and days[-1] >= self._today - 1
        return PuzzleStreak(runs[-1] if is_alive else 0, max(runs, default=0))

    async def places_waiting(self, platform: str, limit: int) -> list[Place]:
        async with self._games.reading() as tx:
            return await tx.store.puzzles.places_waiting(platform, self._today, limit)

    async def was_posted(self, place: Place, day: int) -> bool:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.store.puzzles.last_posted(place) >= day

    async def posted(self, place: Place, day: int) -> None:
        async with self._games.writing() as tx:
            await tx.store.puzzles.mark_posted(place, day)
