"""Finished games."""

import math
from dataclasses import dataclass

from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import NoSuchGame, NothingToReview, StillPlaying
from bot.service.repository import GameRepository
from storage.records import Phase, Player

PAGE_SIZE = 5


@dataclass(frozen=True, slots=True)
class HistoryPage:
    games: tuple[Game, ...]
    number: int
    pages: int


class History:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def page(self, asker: Visitor, player: Player, number: int) -> HistoryPage:
        """The player's games in the asker's channel, newest first."""
        async with self._games.reading() as tx:
            played = (await tx.store.games.appearances(player.id, asker.place.id))[::-1]
            pages = max(1, math.ceil(len(played) / PAGE_SIZE))
            number = max(1, min(number, pages))
            listed = played[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
            return HistoryPage(tuple([await tx.game(e.game_id) for e in listed]), number, pages)

    async def latest(self, asker: Visitor) -> Game:
        newest = (await self.page(asker, asker.player, 1)).games
        if not newest:
            raise NothingToReview
        return newest[0]

    async def game(self, asker: Visitor, game_id: int) -> Game:
        """Numbers are easy to guess, so a game opens only for its players and its channels."""
        game = await self._games.game(game_id)
        was_here = any(place.id == asker.place.id for place in game.places)
        if not (was_here or game.side_held_by(asker.player)):
            raise NoSuchGame(game_id)
        if game.phase is Phase.PLAYING:
            raise StillPlaying
        game.expect(Phase.FINISHED)
        return game
