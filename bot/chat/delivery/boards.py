"""Brings a game's messages in one channel up to date with the database, newest state only."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.outbox import Outbox, PressedMessage, Subject
from bot.chat.delivery.reply_only import UNREACHABLE, ReplyOnlyBoards, delete_pressed
from bot.chat.platform import PublicReply, Undeliverable
from bot.chat.screen import Screen
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from bot.service.people import Venue
from bot.service.refusals import DamagedGame, NoSuchGame
from bot.service.service import Service
from storage.records import UNKNOWN_MESSAGE, Board, Phase, Place


class GameBoards(Subject[Board]):
    def __init__(
        self, service: Service, outbox: Outbox, screens: GameScreens, game_id: int, place: Place
    ) -> None:
        self.key, self.platform = ("board", game_id, place.id), place.platform
        self._service, self._boards, self._outbox = service, service.boards, outbox
        self._screens, self._game_id, self._place = screens, game_id, place
        self._by_reply = ReplyOnlyBoards(service, outbox, screens, self.key)

    async def pending(self) -> AsyncIterator[Board]:
        """Yield each board that is due. A new one goes first, to save editing the old one."""
        tried: set[int] = set()
        while True:
            boards = await self._boards.of_game(self._game_id, self._place)
            if any(b.reply_only for b in boards) and await self._by_reply.learn_from_presses(
                boards
            ):
                continue
            due = (b for b in boards if self._is_due(b, b.id in tried))
            board = min(due, key=lambda each: each.message is not None, default=None)
            if board is None:
                break
            tried.add(board.id)
            yield board
        await self._remove_strays(boards)

    def _is_due(self, board: Board, tried: bool) -> bool:
        """Whether to write the board now. A press gives one try to a failing board or used menu."""
        if board.due_at is not None and board.due_at <= self._service.clock():
            return True
        if tried:
            return False
        if board.obstacle == Obstacle.NEEDS_PRESS and not board.retired:
            return self._by_reply.request is not None
        press = self._press_on(board)
        return bool(press and (board.obstacle or press.pressed.in_menu))

    def _press_on(self, board: Board) -> PressedMessage | None:
        presses = self._outbox.presses(self.key)
        return next((each for each in presses if each.pressed.message == board.message), None)

    async def _remove_strays(self, boards: list[Board]) -> None:
        """Delete pressed copies of the board that no row knows of, as a crash can leave."""
        if not self._strays(boards):
            return
        with suppress(NoSuchGame, DamagedGame):
            game = await self._service.games.game(self._game_id)
            if game.next_leg_id:  # the match's second game has taken over its boards
                game = await self._service.games.game(game.next_leg_id)
                boards = await self._boards.of_game(game.id, self._place)
            is_shown = any(not board.retired for board in boards)
            is_ours = any(place.id == self._place.id for place in game.places)
            # A finished game against the computer gives its board to the next.
            needs_none = game.is_called_off or (game.computer and game.outcome)
            for press in self._strays(boards) if is_shown or (needs_none and is_ours) else ():
                if await self._boards.is_in_use(self._place, press.pressed.message):
                    continue  # a later game has taken it over
                await delete_pressed(press, await self._by_reply.stub_of(game, self._place))
                self._outbox.note_removed(self.key, press.pressed.message)
                # After a restore, that may have been the only message that the game still had.
                await self._boards.redraw(game.id)

    def _strays(self, boards: list[Board]) -> list[PressedMessage]:
        """The pressed messages that are none of these boards, once all their ids are known."""
        live = {board.message for board in boards if not board.retired}
        if live & {None, UNKNOWN_MESSAGE}:
            return []
        known = live | {board.thread for board in boards}
        return [p for p in self._outbox.presses(self.key) if p.pressed.message not in known]

    async def write(self, board: Board) -> None:
        game = await self._service.games.game(board.game_id)
        if game.reply_only:
            await self._by_reply.write(board, game)
        elif board.retired or game.is_called_off:
            await self._remove(board, game)
        elif board.message is None:
            await self._post_somehow(board, game)
        elif board.wants_thread and game.phase is Phase.PLAYING:
            await self._start_thread(board, game, board.message)
        else:
            screen = self._screens.board(game, board.place, self._service.clock())
            await self._edit(board, board.message, screen)
            await self._boards.edited(board, board.message, game.revision)

    async def failed(self, board: Board, failure: Undeliverable) -> None:
        await self._boards.failed(board, failure.obstacle, failure.retry_after)

    async def _post_somehow(self, board: Board, game: Game) -> None:
        """Post the board, or else make a new game reply-only and leave its board due."""
        request = self._by_reply.request
        if request and request.reply_only and await self._boards.make_reply_only(game.id):
            return
        try:
            await self._post(board, game)
        except Undeliverable as failure:
            may_reply = failure.obstacle in UNREACHABLE and self._by_reply.request
            if not (may_reply and await self._boards.make_reply_only(game.id)):
                raise

    async def _post(self, board: Board, game: Game) -> None:
        venue, key = Venue.at(board.place, board.thread), f"board-{board.id}{board.salt}"
        if board.wants_thread and game.phase is Phase.PLAYING:
            start = partial(self._start_thread, board, game)
            await self._outbox.post(
                venue, self._screens.thread_heading(game, board.place)[0], key, start
            )
        else:
            screen = self._screens.board(game, board.place, self._service.clock(), board.mentions)
            await self._outbox.post(venue, screen, key, partial(self._boards.posted, board))

    async def _remove(self, board: Board, game: Game) -> None:
        press, stub = self._press_on(board), await self._by_reply.stub_of(game, self._place)
        is_gone = (
            press and isinstance(press.reply, PublicReply) and await delete_pressed(press, stub)
        )
        if board.message and not is_gone:
            await self._outbox.delete(Venue.at(board.place, board.thread), board.message, stub)
        self._outbox.note_removed(self.key, board.message)
        await self._boards.discard(board)

    async def _start_thread(self, board: Board, game: Game, message: str) -> None:
        """Move the board into a thread under `message`, or keep it in the channel if that fails."""
        heading, title = self._screens.thread_heading(game, board.place)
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
        await self._outbox.edit(Venue.at(board.place, board.thread), message, screen)
