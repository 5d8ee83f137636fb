"""Hints, which only a game against the computer can have."""

from dataclasses import replace

from bot.ai.advice import Advice
from bot.features.learn.service.fair_play import positions_in_play
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.computer import refusing_when_busy, requester_of
from bot.service.play.moves import check_turn
from bot.service.refusals import Refusal, no_help_together
from bot.service.service import Service


class Hints:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._pool = service.pool

    async def give(self, game_id: int, revision: int, visitor: Visitor) -> tuple[Game, Advice]:
        game = await self._games.game(game_id)
        if game.is_together:
            raise no_help_together()
        game.side_of(visitor)
        if game.computer is None:
            raise hint_against_person()
        check_turn(game, revision, visitor)
        if game.position != game.variant.start:  # where every game begins, and the book is known
            (await positions_in_play(self._games, visitor, game.variant)).check(game.position)
        with refusing_when_busy():
            advice = await self._pool.advise(game.line, requester_of(visitor))
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            check_turn(game, revision, visitor)
            if not game.has_free_hints:
                await tx.save(game, Game(replace(game.record, assisted=True)), visible=False)
        return game, advice


def hint_against_person() -> Refusal:
    return Refusal("Hints are only for games against the computer.")
