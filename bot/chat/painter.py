"""Brings a game's messages up to date with the database, newest state only."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot import metrics
from bot.chat.platform import Outlet, Pressed, Reply, Undeliverable
from bot.chat.screen import Screen
from bot.chat.screens.board import game_screen, retired_screen, thread_heading
from bot.service.boards import Obstacle
from bot.service.game import Game
from bot.service.people import Venue
from bot.service.service import Service
from storage.records import Board, Phase, Place

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Loan:
    """A press's reply. Editing through it spares the bot's rate limits, and needs no permission."""

    pressed: Pressed
    reply: Reply


class Painter:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self._outlets = outlets
        self._lent: dict[tuple[int, int], list[Loan]] = {}
        self._unrecorded: dict[int, str] = {}
        """Messages posted but not yet saved, so that a full disk doesn't lead to more copies."""

    @contextmanager
    def borrowing(self, game_id: int, place: Place, loan: Loan) -> Iterator[None]:
        loans = self._lent.setdefault((game_id, place.id), [])
        loans.append(loan)
        try:
            yield
        finally:
            loans.remove(loan)
            if not loans:
                del self._lent[game_id, place.id]

    async def paint(self, game_id: int, place: Place) -> None:
        """Run only one of these at a time for a game and place, or an old state may land last."""
        if place.platform not in self._outlets:
            return
        service = self._service
        tried: set[int] = set()
        while board := self._next(boards := await service.boards.of_game(game_id, place), tried):
            tried.add(board.id)
            try:
                await self._paint(board, await service.shelf.game(game_id))
            except Undeliverable as failure:
                log.warning("Could not show game %d: %s", game_id, failure.obstacle)
                metrics.UNDELIVERED.labels(place.platform, failure.obstacle).inc()
                await service.boards.failed(board, failure.obstacle, failure.retry_after)
        await self._retire_strays(game_id, place, boards)

    def _next(self, boards: list[Board], tried: set[int]) -> Board | None:
        """One that is due, or a pressed one that has been failing or has a menu to reset."""
        now = self._service.clock()
        for board in boards:
            if board.due_at is not None and board.due_at <= now:
                return board
            loan = None if board.id in tried else self._loan_for(board)
            if loan and (board.obstacle or loan.pressed.in_menu):
                return board
        return None

    def _loan_for(self, board: Board) -> Loan | None:
        loans = reversed(self._lent.get((board.game_id, board.place.id), []))
        return next((loan for loan in loans if loan.pressed.message == board.message), None)

    async def _retire_strays(self, game_id: int, place: Place, boards: list[Board]) -> None:
        """A crash just after a post can leave a copy that no row knows of, until it is pressed."""
        messages = {board.message for board in boards if not board.retired}
        if messages and None not in messages:
            for loan in list(self._lent.get((game_id, place.id), [])):
                if loan.pressed.message not in messages | {board.thread for board in boards}:
                    with suppress(Undeliverable):
                        await loan.reply.replace(retired_screen(game_id, place))

    async def _paint(self, board: Board, game: Game) -> None:
        boards = self._service.boards
        if board.retired:
            if board.message:
                await self._edit(board, board.message, retired_screen(game.id, board.place))
            await boards.discard(board)
        elif board.wants_thread and game.phase is Phase.PLAYING:
            await self._start_thread(board, game)
        elif board.message:
            await self._edit(board, board.message, game_screen(game, board.place))
            await boards.edited(board, board.message, game.revision)
        else:
            await boards.posted(board, await self._post(board, game_screen(game, board.place)))
        self._unrecorded.pop(board.id, None)

    async def _start_thread(self, board: Board, game: Game) -> None:
        """Where no thread can be had, the game is shown in the channel as usual."""
        heading, title = thread_heading(game, board.place)
        message = board.message or await self._post(board, heading)
        # A retried post may return the first attempt's message, which may be the offer.
        if board.message or board.shown < game.revision:
            await self._edit(board, message, heading)
        try:
            outlet = self._outlets[board.place.platform]
            thread = await outlet.open_thread(Venue.at(board.place), message, title)
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.BUSY:
                raise
            await self._service.boards.do_without_thread(board, message)
        else:
            await self._service.boards.move_into_thread(board, thread)

    async def _post(self, board: Board, screen: Screen) -> str:
        venue = Venue.at(board.place, board.thread)
        if board.id not in self._unrecorded:
            outlet = self._outlets[venue.platform]
            self._unrecorded[board.id] = await outlet.post(venue, screen, f"board-{board.id}")
        return self._unrecorded[board.id]

    async def _edit(self, board: Board, message: str, screen: Screen) -> None:
        if loan := self._loan_for(board):
            with suppress(Undeliverable):
                await loan.reply.replace(screen)
                return
        venue = Venue.at(board.place, board.thread)
        await self._outlets[venue.platform].edit(venue, message, screen)
