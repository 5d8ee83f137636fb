"""Keeps rated puzzles in stock, ahead of the people who solve them."""

import asyncio
import hashlib
import logging
from functools import partial

from pydantic import TypeAdapter

from bot.ai.teaching.exercises import Exercise, Found
from bot.ai.teaching.finding import find_puzzle, starter_puzzles
from bot.ai.workers.processes import SearchFailed
from bot.ai.workers.queue import QueueFull, Requester
from bot.games.catalogue import VARIANTS
from bot.service.refusals import computer_busy
from bot.service.service import Service
from storage.errors import StorageError
from storage.puzzles import StockedPuzzle

log = logging.getLogger(__name__)

RESERVE, NEAR = 5, 250
"""More are made once someone has fewer than this many unseen ones this close to their rating."""
MADE_AT_ONCE, MOST_TRIES = 2, 20
CHOICES = 3
LARGEST = 20_000
"""For each game. Someone who has seen them all is given the one that they saw longest ago."""
FIRST_DEVIATION = 120.0

EXERCISE = TypeAdapter(Exercise)
_ID_BYTES = 6


class PuzzleStock:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._pool = service.pool
        self._dice = service.dice
        self._has_starters = False
        self._making: dict[str, asyncio.Task[None]] = {}
        service.on_closing.push_async_callback(self.close)

    async def pick(self, player_id: int, game: str, rating: float) -> StockedPuzzle:
        """An unseen puzzle near that rating. It waits for a new one only if none is unseen."""
        if not self._has_starters:
            await self._add(await asyncio.to_thread(starter_puzzles))
            self._has_starters = True
        unseen = await self._unseen(player_id, game, rating)
        if sum(abs(each.rating - rating) <= NEAR for each in unseen) < RESERVE:
            making = self._top_up(game, rating)
            if not unseen:
                await asyncio.wait([making])
                unseen = await self._unseen(player_id, game, rating)
        if unseen:
            return self._dice.choice(unseen[:CHOICES])
        async with self._games.reading(snapshot=False) as tx:
            if again := await tx.storage.puzzle_stock.longest_unseen(player_id, game):
                return again
        raise computer_busy()

    async def _unseen(self, player_id: int, game: str, rating: float) -> list[StockedPuzzle]:
        async with self._games.reading() as tx:
            return await tx.storage.puzzle_stock.unseen_near(player_id, game, rating, RESERVE)

    def _top_up(self, game: str, rating: float) -> asyncio.Task[None]:
        if game not in self._making or self._making[game].done():
            self._making[game] = asyncio.create_task(self._make(game, rating))
        return self._making[game]

    async def _make(self, game: str, rating: float) -> None:
        variant, made = VARIANTS[game], 0
        try:
            async with self._games.reading(snapshot=False) as tx:
                room = LARGEST - await tx.storage.puzzle_stock.size(game)
            # Each try is a short job, behind live games. If one fails, the next pick retries.
            for _ in range(MOST_TRIES):
                if made >= min(MADE_AT_ONCE, room):
                    break
                job = partial(find_puzzle, variant, self._dice.getrandbits(48), rating)
                if found := await self._pool.in_background(job, Requester(__name__, game)):
                    await self._add([found])
                    made += 1
        except (QueueFull, SearchFailed, StorageError) as error:
            log.warning("Could not make a puzzle: %r", error)

    async def _add(self, puzzles: list[Found]) -> None:
        async with self._games.writing() as tx:
            for each in puzzles:
                await tx.storage.puzzle_stock.add(_stocked(each))

    async def finished(self) -> None:
        if self._making:
            await asyncio.wait(self._making.values())

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await self.finished()


def _stocked(found: Found) -> StockedPuzzle:
    exercise = found.exercise
    name = f"{exercise.variant} {exercise.start}".encode()
    number = int.from_bytes(hashlib.blake2b(name, digest_size=_ID_BYTES).digest())
    text = EXERCISE.dump_json(exercise).decode()
    return StockedPuzzle(number, exercise.variant, text, found.rating, FIRST_DEVIATION)
