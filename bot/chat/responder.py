"""Delivers a handler's answer to the person who asked, and to the boards that it changed."""

import asyncio
import logging
import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace

from bot.chat.answers import Answer, Changed, Download, Revised, Shared
from bot.chat.call import Call
from bot.chat.delivery.reply_only import UNREACHABLE
from bot.chat.delivery.tasks import wait_for_all
from bot.chat.navigation import link_to
from bot.chat.platform import Outlet, PublicReply, Undeliverable
from bot.chat.refusals import explain_obstacle
from bot.chat.screen import Screen, styled
from bot.chat.text import Text, joined, say
from bot.language import _
from bot.service.clocks import questions
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from storage.errors import StorageError
from storage.records import Board, Place

log = logging.getLogger(__name__)

QUICK_REPLY = 0.7
"""Seconds that a board waits for the computer, so that one animation can play both moves."""


class Responder:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._scheduler = call.scheduler
        self._place = call.visitor.place
        self._pressed, self._reply = call.request.pressed, call.request.reply

    async def deliver(self, answer: Answer) -> None:
        match answer:
            case Changed():
                await self._show_change(answer)
            case Shared():
                await self._share(self._scheduler.outlets[self._place.platform], answer)
            case Revised(screen):
                await self._reply.replace(styled(screen, self._place))
            case Download():
                await self._send_file(answer)
            case _:
                in_place = self._pressed and self._pressed.private and not answer.form
                show = self._reply.replace if in_place else self._reply.tell
                await show(styled(answer, self._place))

    async def _share(self, outlet: Outlet, shared: Shared) -> None:
        try:
            await self._post(outlet, styled(shared.screen, self._place))
        except Undeliverable as failure:
            why = explain_obstacle(failure.obstacle)
            if shared.screen.attachment and failure.obstacle is not Obstacle.BUSY:
                why = say("I can't post files here. **GIF** sends it to you, to share yourself.")
            await self._reply.tell(Screen(why))
        else:
            await (
                self._reply.tell(Screen(shared.receipt)) if shared.receipt else self._finish(None)
            )

    async def _post(self, outlet: Outlet, screen: Screen) -> None:
        request = self._call.request
        try:
            if request.reply_only:
                raise Undeliverable(Obstacle.NOT_INVITED)
            await outlet.post(request.venue, screen, secrets.token_hex(8))
        except Undeliverable as failure:
            if failure.obstacle not in UNREACHABLE or not isinstance(self._reply, PublicReply):
                raise
            await self._reply.publish(screen)

    async def _send_file(self, download: Download) -> None:
        try:
            await self._reply.send_file(download.text, download.name, download.content)
        except Undeliverable:
            sorry = say("I couldn't send you the file. Try again in a direct message with me.")
            await self._reply.tell(Screen(sorry))

    async def _show_change(self, changed: Changed) -> None:
        with ExitStack() as held:
            if changed.taken_from:
                self._pass_presses(changed.taken_from, changed.games[-1].id, held)
            games = tuple([await self._on_the_board(game, held) for game in changed.games])
            await self._show_and_report(replace(changed, games=games))
            for game in (each for each in games if each.leg == 1 and each.awaits_computer):
                # The computer's reply may have ended it, and only this request may reach the board.
                with suppress(StorageError):
                    game_now = await self._call.service.games.game(game.id)
                    if (second := await self._on_the_board(game_now, held)).id != game.id:
                        await wait_for_all([self._scheduler.think(second.id)])

    async def _on_the_board(self, game: Game, held: ExitStack) -> Game:
        """The game, or its match's next. Its boards may use this request until `held` closes."""
        if game.next_leg_id:
            with suppress(StorageError):  # the change is saved, and the next round will show it
                first, game = game, await self._call.service.games.game(game.next_leg_id)
                self._pass_presses(first.id, game.id, held)
        key = self._scheduler.boards_of(game.id, self._place).key
        held.enter_context(self._scheduler.outbox.replying(key, self._call.request))
        return game

    def _pass_presses(self, old_id: int, new_id: int, held: ExitStack) -> None:
        """Let a game that has taken over a board edit it through the presses on that board."""
        outbox = self._scheduler.outbox
        old, new = (self._scheduler.boards_of(each, self._place).key for each in (old_id, new_id))
        for press in outbox.presses(old):
            held.enter_context(outbox.answering(new, press))
        for press in outbox.kept(old):
            outbox.keep(new, press)

    async def _show_and_report(self, changed: Changed) -> None:
        """Show the change, tell the person how that went, and wait for the computer's reply."""
        scheduler = self._scheduler
        for game in filter(questions, changed.games):
            with suppress(StorageError):  # the change is saved, and the next round will send them
                await wait_for_all(await scheduler.notify(game, self._place.platform))
        thinking = [scheduler.think(game.id) for game in changed.games if game.awaits_computer]
        if thinking:
            await asyncio.wait(thinking, timeout=QUICK_REPLY)
        showing = [scheduler.show_everywhere(g).get(self._place_in(g).id) for g in changed.games]
        await wait_for_all(showing)
        board = await self._newest_board(changed)
        if board and board.obstacle == Obstacle.NEEDS_PRESS:
            await wait_for_all(thinking)
            board = await self._newest_board(changed)
        if changed.follow_up:
            await self.deliver(changed.follow_up)
        elif board and board.obstacle:
            await self.deliver(await self._in_place_of(board, changed.receipt))
        else:
            await self._finish(_with_link(changed.receipt, board))
        await wait_for_all([*thinking, changed.showing])

    async def _in_place_of(self, board: Board, receipt: Text | None) -> Screen:
        """Say why the board is behind. If it will catch up, show its position meanwhile."""
        figure, call = None, self._call
        if board.due_at is not None:
            with suppress(StorageError):
                game = await call.service.games.game(board.game_id)
                figure = call.features.game_screens.board(game, board.place, 0).figure
        return Screen(_delivery_problem(board, receipt), figure and replace(figure, as_text=True))

    def _place_in(self, game: Game) -> Place:
        """The place of the person's seat, which differs if they accepted from another channel."""
        side = game.side_held_by(self._call.visitor.player)
        return game.seat(side).place if side else self._place

    async def _newest_board(self, changed: Changed) -> Board | None:
        if not (changed.games and changed.about_a_board) or changed.games[-1].is_called_off:
            return None
        game = changed.games[-1]
        try:
            boards = await self._call.service.boards.of_game(game.id, self._place_in(game))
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


def _with_link(receipt: Text | None, board: Board | None) -> Text | None:
    if receipt is None or board is None:
        return receipt
    link = link_to(board, _("game #{number}", number=board.game_id))
    return joined(" ", [receipt, say("See {game}.", game=link)])


def _delivery_problem(board: Board, receipt: Text | None) -> Text:
    if board.due_at is not None:
        return joined(" ", [receipt, say("That is saved, and the board will catch up shortly.")])
    if board.retired and board.message is None:
        receipt = None  # what it reports has been undone
    return joined(" ", [receipt, explain_obstacle(Obstacle(board.obstacle or Obstacle.BUSY))])
