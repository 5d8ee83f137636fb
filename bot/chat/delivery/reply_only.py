"""Shows a game where the bot can write only in answer to a command or a press."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.outbox import Outbox, PressedMessage
from bot.chat.navigation import link_to
from bot.chat.platform import Pressed, PublicReply, Request, Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import lines
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from bot.service.service import Service
from storage.records import UNKNOWN_MESSAGE, Board, Place

UNREACHABLE = {Obstacle.NOT_INVITED, Obstacle.OTHERS_DM}
"""The bot is not a member of the conversation. A missing permission doesn't count, so that
moderators can still silence it."""


class ReplyOnlyBoards:
    """Writes boards through replies. The outbox lists the usable requests under `key`."""

    def __init__(
        self, service: Service, outbox: Outbox, screens: GameScreens, key: Hashable
    ) -> None:
        self._service, self._boards = service, service.boards
        self._outbox, self._screens, self._key = outbox, screens, key

    @property
    def request(self) -> Request | None:
        """The newest request being answered whose reply can post a public message, if any."""
        requests = self._outbox.requests(self._key)
        return next((each for each in requests if isinstance(each.reply, PublicReply)), None)

    async def learn_from_presses(self, boards: list[Board]) -> bool:
        """Keep the newest press on the live board. True if a press revealed its message's id."""
        live = [board for board in boards if not board.retired]
        for press in self._outbox.presses(self._key):
            message = press.pressed.message
            if any(board.message == message for board in live):
                self._outbox.keep(self._key, press)
                break
            is_known = any(board.message == message for board in boards)
            if is_known or len(live) != 1 or live[0].message is None:
                continue
            if live[0].message == UNKNOWN_MESSAGE:
                await self._boards.identify(live[0], message)
            else:
                await self._boards.replace_with(live[0], message)
                await self._remove(live[0], await self._moved(live[0].game_id, live[0].place))
            return True
        return False

    async def write(self, board: Board, game: Game) -> None:
        if board.retired or game.is_called_off:
            await self._remove(board, await self.stub_of(game, board.place))
        elif board.message:
            await self._edit(board, board.message, game)
        else:
            await self._publish(board, game)

    def _request_beside(self, board: Board) -> Request | None:
        """`request`, if it was made in the board's thread. A reply lands where it was asked for."""
        request = self.request
        # The board's thread may be private, so the board must not appear outside it.
        return request if request and request.venue.thread == board.thread else None

    def _presses_on(self, board: Board) -> list[PressedMessage]:
        presses = dict.fromkeys([*self._outbox.presses(self._key), *self._outbox.kept(self._key)])
        return [press for press in presses if press.pressed.message == board.message]

    async def _remove(self, board: Board, stub: Screen) -> None:
        """Delete the board through a press on it, or else wait for one."""
        for press in self._presses_on(board):
            if await delete_pressed(press, stub):
                break
        else:
            if board.message not in {None, UNKNOWN_MESSAGE}:
                # The row stays, so that its message isn't taken for a newer board.
                await self._boards.failed(board, Obstacle.NEEDS_PRESS)
                return
        self._outbox.note_removed(self._key, board.message)
        await self._boards.discard(board)

    async def _edit(self, board: Board, message: str, game: Game) -> None:
        for press in self._presses_on(board):
            with suppress(Undeliverable):
                await press.reply.replace(
                    self._screens.board(game, board.place, self._service.clock())
                )
                await self._boards.edited(board, message, game.revision)
                return
        request = self._request_beside(board)
        is_newest = (await self._boards.of_game(game.id, board.place))[-1].id == board.id
        if request and is_newest and not (request.pressed and request.pressed.message == message):
            await self._boards.republish(board)
        else:
            await self._boards.failed(board, Obstacle.NEEDS_PRESS)

    async def _publish(self, board: Board, game: Game) -> None:
        """Post the board as a reply, but only after the computer's move, as an edit may fail."""
        if (request := self._request_beside(board)) is None or game.awaits_computer:
            await self._boards.failed(board, Obstacle.NEEDS_PRESS)
            return
        assert isinstance(request.reply, PublicReply)
        try:
            sent = await request.reply.publish(
                self._screens.board(game, board.place, self._service.clock())
            )
        except Undeliverable:
            if not any(each.message for each in await self._boards.of_game(game.id, board.place)):
                raise
            await self._boards.failed(board, Obstacle.NEEDS_PRESS)
            return
        await self._boards.published(board, sent.message, game.revision)
        # The press that is kept for the old board is the only way to remove it.
        for old in await self._boards.of_game(game.id, board.place):
            if old.retired:
                await self._remove(old, await self._moved(game.id, board.place))
        if sent.message and sent.reply:
            self._outbox.keep(self._key, PressedMessage(Pressed(sent.message, False), sent.reply))

    async def stub_of(self, game: Game, place: Place) -> Screen:
        """The screen left in place of a game's message that has replies or can't be deleted."""
        if game.is_called_off:
            return self._screens.board(game, place, self._service.clock())
        return await self._moved(game.id, place)

    async def _moved(self, game_id: int, place: Place) -> Screen:
        """A line that links to the game's newest board."""
        live = [
            board
            for board in await self._boards.of_game(game_id, place)
            if board.message and not board.retired
        ]
        stub = self._screens.moved(game_id, place)
        return replace(stub, text=lines(link_to(live[-1] if live else None, str(stub.text))))


async def delete_pressed(press: PressedMessage, stub: Screen) -> bool:
    """Delete the pressed message, or edit it to `stub` if it must stay. True if that worked."""
    with suppress(Undeliverable):
        if isinstance(press.reply, PublicReply) and not press.pressed.has_replies:
            await press.reply.delete()
        else:
            await press.reply.replace(stub)
        return True
    return False
