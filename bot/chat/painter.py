"""Brings a game's messages up to date with the database, newest state only."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from bot.chat.platform import Outlet, Reply, Undeliverable
from bot.chat.screen import Screen
from bot.chat.screens.board import game_screen, retired_screen
from bot.service.boards import Obstacle
from bot.service.game import Game
from bot.service.people import Venue
from bot.service.service import Service
from storage.records import Board, Place

log = logging.getLogger(__name__)


class Painter:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self._outlets = outlets
        self._lent: dict[tuple[int, str | None], list[Reply]] = {}

    @contextmanager
    def borrowing(self, place: Place, message: str, reply: Reply) -> Iterator[None]:
        """Edit this message through a press's reply, which spares the bot's own rate limits."""
        replies = self._lent.setdefault((place.id, message), [])
        replies.append(reply)
        try:
            yield
        finally:
            replies.remove(reply)
            if not replies:
                del self._lent[place.id, message]

    async def paint(self, game_id: int, place: Place) -> None:
        """Run only one of these at a time for a game and place, or an old state may land last."""
        if place.platform not in self._outlets:
            return
        boards = self._service.boards
        while board := self._next_due(await boards.of_game(game_id, place)):
            try:
                await self._paint(board, await self._service.shelf.game(game_id))
            except Undeliverable as failure:
                log.warning("Could not show game %d: %s", game_id, failure.obstacle)
                await boards.failed(board, failure.obstacle, failure.retry_after)
            except Exception:
                # Back off, or a fault that repeats would be retried every second.
                await boards.failed(board, Obstacle.BUSY)
                raise

    def _next_due(self, boards: list[Board]) -> Board | None:
        now = self._service.clock()
        return next((b for b in boards if b.due_at is not None and b.due_at <= now), None)

    async def _paint(self, board: Board, game: Game) -> None:
        boards = self._service.boards
        if board.retired:
            if board.message:
                await self._edit(board, board.message, retired_screen(game))
            await boards.discard(board)
        elif board.message:
            await self._edit(board, board.message, game_screen(game))
            await boards.edited(board, board.message, game.revision)
        else:
            venue = Venue.at(board.place, board.thread)
            key = f"board-{board.id}"
            message = await self._outlets[venue.platform].post(venue, game_screen(game), key)
            await boards.posted(board, message)

    async def _edit(self, board: Board, message: str, screen: Screen) -> None:
        if replies := self._lent.get((board.place.id, message)):
            with suppress(Undeliverable):
                await replies[-1].replace(screen)
                return
        venue = Venue.at(board.place, board.thread)
        await self._outlets[venue.platform].edit(venue, message, screen)
