"""Brings a game's messages in one channel up to date with the database, newest state only."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from bot.chat.delivery.outbox import Outbox, PressedMessage, Subject
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.screens.play.board import game_screen, retired_screen, thread_heading
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from bot.service.people import Venue
from bot.service.service import Service
from storage.records import Board, Phase, Place


class GameBoards(Subject[Board]):
    def __init__(self, service: Service, outbox: Outbox, game_id: int, place: Place) -> None:
        self.key, self.platform = ("board", game_id, place.id), place.platform
        self._service, self._boards, self._outbox = service, service.boards, outbox
        self._game_id, self._place = game_id, place

    async def pending(self) -> AsyncIterator[Board]:
        tried: set[int] = set()
        while True:
            boards = await self._boards.of_game(self._game_id, self._place)
            board = next((b for b in boards if self._is_due(b, b.id in tried)), None)
            if board is None:
                break
            tried.add(board.id)
            yield board
        await self._retire_strays(boards)

    def _is_due(self, board: Board, tried: bool) -> bool:
        """A press also gets one try at a board that has been failing, or has a menu to reset."""
        if board.due_at is not None and board.due_at <= self._service.clock():
            return True
        press = None if tried else self._press_on(board)
        return bool(press and (board.obstacle or press.pressed.in_menu))

    def _press_on(self, board: Board) -> PressedMessage | None:
        presses = self._outbox.presses(self.key)
        return next((each for each in presses if each.pressed.message == board.message), None)

    async def _retire_strays(self, boards: list[Board]) -> None:
        """A crash just after a post can leave a copy that no row knows of, until it is pressed."""
        messages = {board.message for board in boards if not board.retired}
        if messages and None not in messages:
            for press in self._outbox.presses(self.key):
                if press.pressed.message not in messages | {board.thread for board in boards}:
                    with suppress(Undeliverable):
                        await press.reply.replace(retired_screen(self._game_id, self._place))

    async def write(self, board: Board) -> None:
        game = await self._service.games.game(board.game_id)
        venue, key = Venue.at(board.place, board.thread), f"board-{board.id}"
        if board.retired:
            if board.message:
                await self._edit(board, board.message, retired_screen(game.id, board.place))
            await self._boards.discard(board)
        elif board.wants_thread and game.phase is Phase.PLAYING:
            start = partial(self._start_thread, board, game)
            if board.message:
                await start(board.message)
            else:
                await self._outbox.post(venue, thread_heading(game, board.place)[0], key, start)
        elif board.message:
            await self._edit(board, board.message, game_screen(game, board.place))
            await self._boards.edited(board, board.message, game.revision)
        else:
            save = partial(self._boards.posted, board)
            await self._outbox.post(venue, game_screen(game, board.place), key, save)

    async def failed(self, board: Board, failure: Undeliverable) -> None:
        await self._boards.failed(board, failure.obstacle, failure.retry_after)

    async def _start_thread(self, board: Board, game: Game, message: str) -> None:
        """Where no thread can be had, the game is shown in the channel as usual."""
        heading, title = thread_heading(game, board.place)
        # A retried post may return the first attempt's message, which may be the offer.
        if board.message or board.shown < game.revision:
            await self._edit(board, message, heading)
        try:
            outlet = self._outbox.outlets[self.platform]
            thread = await outlet.open_thread(Venue.at(board.place), message, title)
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.BUSY:
                raise
            await self._boards.do_without_thread(board, message)
        else:
            await self._boards.move_into_thread(board, thread)

    async def _edit(self, board: Board, message: str, screen: Screen) -> None:
        if press := self._press_on(board):
            with suppress(Undeliverable):
                await press.reply.replace(screen)
                return
        venue = Venue.at(board.place, board.thread)
        await self._outbox.outlets[self.platform].edit(venue, message, screen)
