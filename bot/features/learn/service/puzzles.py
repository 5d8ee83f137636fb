"""The daily puzzle, and each person's run of solving it."""

import asyncio
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.ai.puzzles import DAILY_GAMES, Puzzle
from bot.games.position import Line, Position, Variant
from bot.service.calendar import day_at, start_of
from bot.service.clocks import HOUR
from bot.service.people import Visitor
from bot.service.play.computer import refusing_when_busy
from bot.service.refusals import Refusal, Step
from bot.service.service import Service
from storage.puzzles import Given, PuzzlePost
from storage.records import Place, Player

GRACE = HOUR
"""How long after midnight yesterday's puzzle still counts, for someone who had it open."""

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
    """The current and best runs of days on which someone solved a daily puzzle."""

    now: int
    best: int


@dataclass(frozen=True, slots=True)
class Turnout:
    """How a channel is doing at the daily puzzle."""

    solvers: int
    streak: int
    """The days in a row, up to today or yesterday, on which someone there solved one."""
    yesterday: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Attempt:
    daily: Daily
    move: str
    solved: bool
    counted: bool
    streak: PuzzleStreak


class Puzzles:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._pool = service.pool
        self._clock = service.clock
        self._making = asyncio.Lock()

    def today(self, zone: str) -> int:
        return day_at(self._clock(), zone)

    def _oldest_counted(self, zone: str) -> int:
        return day_at(self._clock() - GRACE, zone)

    async def todays(self, variant: Variant, zone: str) -> Daily:
        if variant.id not in DAILY_GAMES:
            raise no_such_puzzle()
        day = self.today(zone)
        if daily := await self.stored(day, variant):
            return daily
        async with self._making:
            if daily := await self.stored(day, variant):
                return daily
            with refusing_when_busy():
                puzzle = await self._pool.make_puzzle(variant, day)
            async with self._games.writing() as tx:
                await tx.storage.puzzles.put(day, variant.id, _JSON.dump_json(puzzle).decode())
        return Daily(day, variant, puzzle)

    async def is_made(self, variant: Variant, zone: str) -> bool:
        return await self.stored(self.today(zone), variant) is not None

    async def stored(self, day: int, variant: Variant) -> Daily | None:
        async with self._games.reading() as tx:
            stored = await tx.storage.puzzles.get(day, variant.id)
        return Daily(day, variant, _JSON.validate_json(stored)) if stored else None

    async def on(self, day: int, variant: Variant, zone: str) -> Daily:
        daily = await self.stored(day, variant)
        if daily is None or day > self.today(zone):
            raise no_such_puzzle()
        return daily

    async def result(self, daily: Daily, player: Player) -> bool | None:
        """Whether the player's first answer on the day was right, or None if they gave none."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.puzzles.result(player.id, daily.day, daily.variant.id)

    async def answer(self, day: int, variant: Variant, typed: str, visitor: Visitor) -> Attempt:
        """Judge an answer to a daily puzzle. Only a first answer on its own day counts."""
        zone = visitor.place.settings.zone
        daily = await self.on(day, variant, zone)
        move = daily.position.play(daily.position.read(typed)).move
        solved, counted = move == daily.puzzle.answer.line[0], False
        if day >= self._oldest_counted(zone):
            async with self._games.writing() as tx:
                given = Given(visitor.place.id, tx.now, start_of(day + 2, zone))
                counted = await tx.storage.puzzles.answer(
                    visitor.player.id, day, variant.id, solved=solved, given=given
                )
        return Attempt(daily, move, solved, counted, await self.streak(visitor.player, zone))

    async def streak(self, player: Player, zone: str) -> PuzzleStreak:
        """The player's streak. A day skipped only by changing time zones doesn't break it."""
        async with self._games.reading() as tx:
            solved = await tx.storage.puzzles.solved(player.id)
        run = best = last_day = 0
        alive_until = 0.0
        for day, at, until in solved:
            run = run + 1 if day == last_day + 1 or at < alive_until else 1
            best, last_day, alive_until = max(best, run), day, until
        is_alive = self._oldest_counted(zone) <= last_day + 1 or self._clock() < alive_until
        return PuzzleStreak(run if is_alive else 0, best)

    async def places_waiting(self, platform: str, limit: int) -> list[Place]:
        async with self._games.reading() as tx:
            puzzles = tx.storage.puzzles
            return [
                place
                for zone in await puzzles.zones()
                for place in await puzzles.places_waiting(platform, self.today(zone), limit, zone)
            ]

    async def was_posted(self, place: Place, day: int) -> bool:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.puzzles.last_posted(place) >= day

    async def posted(self, place: Place, day: int) -> None:
        async with self._games.writing() as tx:
            await tx.storage.puzzles.mark_posted(place, day)

    async def turnout(self, place: Place, daily: Daily) -> Turnout:
        """It counts those whose first answer there was right."""
        async with self._games.reading() as tx:
            puzzles, day, game = tx.storage.puzzles, daily.day, daily.variant.id
            days = await puzzles.days_solved_in(place, day)
            latest = day if day in days[:1] else day - 1
            streak = sum(each == latest - ago for ago, each in enumerate(days))
            yesterday = tuple(await puzzles.solver_names(place, day - 1, game))
            return Turnout(await puzzles.solvers(place, day, game), streak, yesterday)

    async def shown(self, place: Place, post: PuzzlePost) -> None:
        async with self._games.writing() as tx:
            await tx.storage.puzzles.mark_posted(place, post.day)
            await tx.storage.puzzles.save_post(place, post)

    async def stale_post(self, place: Place) -> PuzzlePost | None:
        """The channel's latest puzzle post, if more people have solved it than it says."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.puzzles.stale_post(place)

    async def places_with_stale_posts(self, platform: str, limit: int) -> list[Place]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.puzzles.places_with_stale_posts(platform, limit)

    async def forget_post(self, place: Place) -> None:
        async with self._games.writing() as tx:
            await tx.storage.puzzles.forget_post(place)


def no_such_puzzle() -> Refusal:
    return Refusal(
        "There is no such puzzle. `/mancala puzzle` gives today's.",
        Step("Puzzle", "puzzle"),
    )
