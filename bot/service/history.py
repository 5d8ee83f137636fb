"""Looks up a player's finished games, and a channel's finished or open ones."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import NEW_GAME, DamagedGame, Refusal, still_playing
from bot.service.repository import GameRepository, Transaction
from storage.records import Board, Phase, Player

PAGE_SIZE = 5
MOST_IN_CHANNEL = 500


@dataclass(frozen=True, slots=True)
class HistoryPage:
    games: tuple[Game, ...]
    number: int
    pages: int


async def _page_of(tx: Transaction, game_ids: Sequence[int], number: int) -> HistoryPage:
    pages = max(1, math.ceil(len(game_ids) / PAGE_SIZE))
    number = max(1, min(number, pages))
    games = await tx.sound_games(game_ids[(number - 1) * PAGE_SIZE :][:PAGE_SIZE])
    return HistoryPage(tuple(games), number, pages)


class History:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def page(self, asker: Visitor, player: Player, number: int) -> HistoryPage:
        """The player's games in the asker's channel, newest first, less any that is damaged."""
        async with self._games.reading() as tx:
            totals, key = tx.storage.totals, (player.id, asker.place.id)
            played = await totals.games_played(*key)
            pages = max(1, math.ceil(played / PAGE_SIZE))
            number = max(1, min(number, pages))
            games = []
            for game_id in await totals.latest_games(*key, (number - 1) * PAGE_SIZE, PAGE_SIZE):
                with suppress(DamagedGame):
                    games.append(await tx.game(game_id))
        return HistoryPage(tuple(games), number, pages)

    async def of_channel(self, asker: Visitor, number: int) -> HistoryPage:
        """A page of the latest games that anyone has finished in the asker's channel."""
        async with self._games.reading() as tx:
            latest = await tx.storage.games.finished_in(asker.place.id, MOST_IN_CHANNEL)
            return await _page_of(tx, latest, number)

    async def under_way(
        self, asker: Visitor, number: int
    ) -> tuple[HistoryPage, list[Board | None]]:
        """Everyone's open games in the channel, newest first, and each one's board."""
        async with self._games.reading() as tx:
            newest = await tx.storage.games.open_in(asker.place.id, MOST_IN_CHANNEL)
            page = await _page_of(tx, newest, number)
            return page, [await tx.board(game, asker.place) for game in page.games]

    async def latest(self, asker: Visitor) -> Game:
        page = await self.page(asker, asker.player, 1)
        while not page.games and page.number < page.pages:
            page = await self.page(asker, asker.player, page.number + 1)
        if not page.games:
            raise nothing_to_review()
        return page.games[0]

    async def with_moves(self, asker: Visitor, game_id: int) -> Game:
        """A game that has at least one move, finished or not, if the asker may see it."""
        game = await self._games.game(game_id)
        game.check_known_to(asker)
        if not game.history:
            raise Refusal("No move has been made yet.")
        return game

    async def game(self, asker: Visitor, game_id: int) -> Game:
        """A finished game, only for its players and its channels, as numbers are easy to guess."""
        game = await self._games.game(game_id)
        game.check_known_to(asker)
        if game.phase is Phase.PLAYING:
            raise still_playing()
        game.expect(Phase.FINISHED)
        return game


def nothing_to_review() -> Refusal:
    return Refusal("There is no finished game with moves to review.", NEW_GAME)
