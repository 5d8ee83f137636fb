"""Games against the computer, and its turns in them."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from bot.ai.levels import Level, levels_for
from bot.ai.pool import SearchPool
from bot.ai.queue import DEEPEST_FOR_A_SERVER, Claim, QueueFull
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import ComputerBusy, NotSolved, StaleControl, WrongPhase
from bot.service.shelf import Shelf
from bot.service.terms import Terms
from storage.records import Phase

T = TypeVar("T")


def claim_of(visitor: Visitor) -> Claim:
    return Claim(visitor.place.server_id, visitor.player.id)


@contextmanager
def refusing_when_busy() -> Iterator[None]:
    try:
        yield
    except QueueFull:
        raise ComputerBusy from None


class Computer:
    def __init__(self, shelf: Shelf, pool: SearchPool, dice: random.Random) -> None:
        self._shelf = shelf
        self._pool = pool
        self._dice = dice

    async def start(self, host: Visitor, level: Level, terms: Terms) -> Game:
        if level not in levels_for(terms.variant):
            raise NotSolved
        if not self._pool.has_room(host.place.server_id):
            raise ComputerBusy
        async with self._shelf.writing() as page:
            game = Game(terms.drawn_up(host, level, self._dice, page.now)).started()
            return await page.add(game.record, [(host.place, host.thread)])

    async def in_spare_time(self, job: Callable[[], T], asker: Visitor) -> T:
        """For work that would hold the interpreter too long to be done in a thread."""
        with refusing_when_busy():
            return await self._pool.in_spare_time(job, claim_of(asker))

    async def waiting_games(self) -> list[int]:
        """Those that the search queue may have room for."""
        async with self._shelf.reading() as page:
            thinking = await page.store.games.thinking()
        offered: Counter[int] = Counter()
        found = []
        for game_id, server in thinking.items():
            offered[server] += 1
            if offered[server] <= 2 * DEEPEST_FOR_A_SERVER and self._pool.has_room(server):
                found.append(game_id)
        return found

    async def take_turn(self, game_id: int) -> Game:
        """Move until it is no longer the computer's turn, or leave it for later if it is busy."""
        with suppress(QueueFull):
            while (game := await self._shelf.game(game_id)).record.thinking:
                # If the game changed during the search, look at it again.
                with suppress(StaleControl, WrongPhase):
                    await self._move(game)
        return game

    async def _move(self, seen: Game) -> None:
        level = seen.level(seen.turn) if seen.turn else None
        assert level is not None
        person = seen.seat(seen.host)
        claim = Claim(person.place.server_id, person.player and person.player.id)
        seed = self._dice.getrandbits(32)
        move = await self._pool.choose(seen.variant, seen.record.moves, level, seed, claim)

        def moved(game: Game) -> Game:
            game.expect(Phase.PLAYING, seen.revision)
            return game.after(seen.position.play(move))

        await self._shelf.change(seen.id, moved)
