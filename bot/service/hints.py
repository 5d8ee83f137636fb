"""Hints, which only a game against the computer can have."""

from dataclasses import replace

from bot.ai.advice import Advice
from bot.ai.pool import SearchPool
from bot.service.computer import claim_of, refusing_when_busy
from bot.service.game import Game
from bot.service.moves import check_turn
from bot.service.people import Visitor
from bot.service.refusals import HintAgainstPerson
from bot.service.shelf import Shelf


class Hints:
    def __init__(self, shelf: Shelf, pool: SearchPool) -> None:
        self._shelf = shelf
        self._pool = pool

    async def give(self, game_id: int, revision: int, visitor: Visitor) -> tuple[Game, Advice]:
        game = await self._shelf.game(game_id)
        game.side_of(visitor)
        if game.computer is None:
            raise HintAgainstPerson
        check_turn(game, revision, visitor)
        with refusing_when_busy():
            advice = await self._pool.advise(game.variant, game.record.moves, claim_of(visitor))
        async with self._shelf.writing() as page:
            game = await page.game(game_id)
            check_turn(game, revision, visitor)
            # The board doesn't show this, so its revision, and with it its buttons, can stand.
            await page.store.games.save(replace(game.record, assisted=True))
        return game, advice
