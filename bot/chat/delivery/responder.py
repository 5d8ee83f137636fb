"""Delivers a handler's answer to the person who asked, and to the boards that it changed."""

import asyncio
import logging
import secrets
from collections.abc import Iterable

from bot.chat.call import Answer, Call, Changed, Download, Revised, Shared
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.language import _
from bot.chat.platform import Outlet, Undeliverable
from bot.chat.screen import Screen, styled
from bot.chat.screens.play.lobby import link_to
from bot.chat.screens.refusals import explain_obstacle
from bot.chat.text import Text, joined, say
from bot.service.delivery.boards import Obstacle
from storage.errors import StorageError
from storage.records import Board

log = logging.getLogger(__name__)


class Responder:
    def __init__(self, call: Call, scheduler: Scheduler) -> None:
        self._call = call
        self._scheduler = scheduler
        self._place = call.visitor.place
        self._pressed, self._reply = call.request.pressed, call.request.reply

    async def deliver(self, answer: Answer) -> None:
        match answer:
            case Changed():
                await self._show_change(answer)
            case Shared(screen):
                await self._share(self._scheduler.outlets[self._place.platform], screen)
            case Revised(screen):
                await self._reply.replace(styled(screen, self._place))
            case Download():
                await self._send_file(answer)
            case _:
                in_place = self._pressed and self._pressed.private
                show = self._reply.replace if in_place else self._reply.tell
                await show(styled(answer, self._place))

    async def _share(self, outlet: Outlet, screen: Screen) -> None:
        try:
            venue = self._call.request.venue
            await outlet.post(venue, styled(screen, self._place), secrets.token_hex(8))
        except Undeliverable as failure:
            await self._reply.tell(Screen(explain_obstacle(failure.obstacle)))
        else:
            await self._finish(None)

    async def _send_file(self, download: Download) -> None:
        try:
            await self._reply.send_file(download.text, download.name, download.content)
        except Undeliverable:
            sorry = say("I couldn't send you the file. Try again in a direct message with me.")
            await self._reply.tell(Screen(sorry))

    async def _show_change(self, changed: Changed) -> None:
        """Show the change, tell the person how that went, and wait for the computer's reply."""
        scheduler = self._scheduler
        showing = [scheduler.show_everywhere(game).get(self._place.id) for game in changed.games]
        thinking = [scheduler.think(game.id) for game in changed.games if game.awaits_computer]
        await wait_for_all(showing)
        board = await self._newest_board(changed) if changed.about_a_board else None
        if board and board.obstacle:
            await self._reply.tell(Screen(_delivery_problem(board, changed.receipt)))
        else:
            await self._finish(_with_link(changed.receipt, board))
        await wait_for_all(thinking)

    async def _newest_board(self, changed: Changed) -> Board | None:
        if not changed.games:
            return None
        try:
            boards = await self._call.service.boards.of_game(changed.games[-1].id, self._place)
        except StorageError:
            # The change is saved, so this must not be reported as a failure to save it.
            log.exception("Could not read the boards")
            return None
        return boards[-1] if boards else None

    async def _finish(self, receipt: Text | None) -> None:
        if self._pressed and not self._pressed.private:
            return  # they are looking at the board
        if receipt is None:
            await self._reply.dismiss()
        else:
            await (self._reply.replace if self._pressed else self._reply.confirm)(Screen(receipt))


async def wait_for_all(tasks: Iterable[asyncio.Task[None] | None]) -> None:
    """Wait for tasks without owning them: cancelling the request leaves them running."""
    if pending := [task for task in tasks if task]:
        await asyncio.wait(pending)


def _with_link(receipt: Text | None, board: Board | None) -> Text | None:
    if receipt is None or board is None:
        return receipt
    link = link_to(board, _("game #{number}", number=board.game_id))
    return joined(" ", [receipt, say("See {game}.", game=link)])


def _delivery_problem(board: Board, receipt: Text | None) -> Text:
    if board.due_at is not None:
        return joined(" ", [receipt, say("That is saved, and the board will catch up shortly.")])
    return joined(" ", [receipt, explain_obstacle(Obstacle(board.obstacle or Obstacle.BUSY))])
