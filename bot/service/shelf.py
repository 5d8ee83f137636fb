"""Where games are kept. Every change to a game passes through here, with all that follows."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.service.game import Game
from bot.service.ratings import rate
from bot.service.refusals import NoSuchGame
from storage.database import Database, Store
from storage.records import GameRecord, Phase, Place

Clock = Callable[[], float]
"""Seconds since the Unix epoch."""


class Page:
    """The games as one transaction sees them, at one instant."""

    def __init__(self, store: Store, now: float) -> None:
        self.store = store
        self.now = now

    async def game(self, game_id: int) -> Game:
        record = await self.store.games.get(game_id)
        if record is None:
            raise NoSuchGame(game_id)
        return Game(record)

    async def add(self, record: GameRecord, shown_in: Iterable[tuple[Place, str]]) -> Game:
        """Store a new game, with a board waiting to be posted in each place and thread."""
        game = Game(await self.store.games.add(_noting_who_moves(Game(record))))
        for place, thread in shown_in:
            await self.store.boards.add(game.id, game.revision, place.id, thread, self.now)
        return game

    async def save(self, before: Game, after: Game) -> Game:
        """Store a change. If it ends the game, the ratings change in the same transaction."""
        ending = after.phase is Phase.FINISHED and before.phase is not Phase.FINISHED
        record = replace(
            _noting_who_moves(after),
            revision=before.revision + 1,
            ended_at=self.now if ending else after.record.ended_at,
        )
        saved = after.becoming(record)
        await self.store.games.save(record)
        if record.seats != before.record.seats:
            await self.store.games.save_seats(record)
        if ending and not saved.unrated:
            await rate(self.store, saved, self.now)
        await self.store.boards.outdate(saved.id, self.now)
        return saved


class Shelf:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Page]:
        async with self._database.reading() as store:
            yield Page(store, self._clock())

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Page]:
        async with self._database.writing() as store:
            yield Page(store, self._clock())

    async def game(self, game_id: int) -> Game:
        async with self.reading() as page:
            return await page.game(game_id)

    async def change(self, game_id: int, change: Callable[[Game, float], Game]) -> Game:
        """Apply `change` to the game and the time. No other write comes between read and save."""
        async with self.writing() as page:
            game = await page.game(game_id)
            return await page.save(game, change(game, page.now))


def _noting_who_moves(game: Game) -> GameRecord:
    """The flag lets a query find the computer's pending turns without replaying any game."""
    return replace(game.record, thinking=game.computer is not None and game.turn is game.computer)
