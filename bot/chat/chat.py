"""The door through which every adapter calls the bot."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from bot.chat.actions import Press
from bot.chat.call import Answer, Call, Changed, Shared, recognise
from bot.chat.keeper import Keeper
from bot.chat.language import _
from bot.chat.mistakes import Mistake, PressedTwice
from bot.chat.painter import Loan
from bot.chat.platform import Outlet, Request, Undeliverable, Word
from bot.chat.screen import Screen
from bot.chat.screens.board import game_screen
from bot.chat.screens.lobby import link_to
from bot.chat.screens.refusals import explain, explain_obstacle
from bot.chat.table import COMMANDS, PRESS_HANDLERS, run_words
from bot.chat.text import Text, joined, say
from bot.games.errors import RulesError
from bot.service.boards import Obstacle
from bot.service.people import Venue
from bot.service.refusals import Refusal
from bot.service.service import Service
from storage.errors import StorageError
from storage.records import Board

log = logging.getLogger(__name__)

PRESSES_REMEMBERED = 500

Handler = Callable[[Call], Awaitable[Answer]]


class Chat:
    """Adapters acknowledge a request first, then pass it here. These methods never raise.

    Each returns once the request has run its course, the computer's reply included.
    """

    def __init__(self, service: Service) -> None:
        self._service = service
        self._outlets: dict[str, Outlet] = {}
        self.keeper = Keeper(service, self._outlets)
        self._spent: deque[tuple[int, str, Press]] = deque(maxlen=PRESSES_REMEMBERED)

    def connect(self, platform: str, outlet: Outlet) -> None:
        """Until a platform is connected, its boards wait."""
        self._outlets[platform] = outlet

    async def typed(self, request: Request, words: Sequence[Word]) -> None:
        """A command as the words after `/mancala`."""
        await self._serve(request, lambda call: run_words(call, words))

    async def command(self, request: Request, name: str, values: Mapping[str, Word]) -> None:
        """A command from the table, with its options by name."""
        command = COMMANDS[name]
        await self._serve(request, lambda call: command.handler(call, **command.read_named(values)))

    async def press(self, request: Request, control: str) -> None:
        try:
            press = Press.read(control, PRESS_HANDLERS)
        except Mistake as mistake:
            await self.refuse(request, mistake)
        else:
            await self._serve(request, lambda call: self._act_on(call, press), press.game_id)

    async def refuse(self, request: Request, mistake: Mistake) -> None:
        """Explain a mistake that the adapter itself found."""
        await _apologise(request, explain(mistake))

    async def recent_boards(self, platform: str, limit: int) -> list[tuple[Venue, str, Screen]]:
        """Oldest first, with their message ids, for a platform that keeps no messages itself."""
        boards = reversed(await self._service.boards.newest(platform, limit))
        return [
            (
                Venue.at(b.place, b.thread),
                b.message,
                game_screen(await self._service.shelf.game(b.game_id)),
            )
            for b in boards
            if b.message
        ]

    async def _act_on(self, call: Call, press: Press) -> Answer:
        pressed = call.request.pressed
        handle = partial(PRESS_HANDLERS[press.action], call, *press.values)
        if not (press.action.once and pressed):
            return await handle()
        key = (call.visitor.place.id, pressed.message, press)
        if key in self._spent:
            raise PressedTwice
        self._spent.append(key)
        try:
            return await handle()
        except Exception:
            self._spent.remove(key)  # it changed nothing, so it may be pressed again
            raise

    async def _serve(self, request: Request, handler: Handler, game_id: int | None = None) -> None:
        """`game_id` is the game that a pressed control belongs to."""
        try:
            visitor = await recognise(self._service, request.venue, request.account)
            call, pressed = Call(self._service, request, visitor), request.pressed
            if game_id is None or pressed is None or pressed.private:
                await self._answer(call, handler)
                return
            loan = Loan(pressed, request.reply)
            with self.keeper.painter.borrowing(game_id, visitor.place, loan):
                if not isinstance(await self._answer(call, handler), Changed):
                    # Even a refused press is a chance to mend a board that has fallen behind.
                    await _outlast([self.keeper.paint(game_id, visitor.place)])
        except Undeliverable as failure:
            log.warning("Could not reply: %s", failure.obstacle)
        except StorageError:
            log.exception("The database failed")
            await _apologise(request, say("I couldn't save that, so nothing changed. Try again."))
        except Exception:
            log.exception("A request failed")
            await _apologise(request, say("Something went wrong on my side. Your games are safe."))

    async def _answer(self, call: Call, handler: Handler) -> Answer | None:
        pressed, reply = call.request.pressed, call.request.reply
        try:
            answer = await handler(call)
        except (Mistake, Refusal, RulesError) as refusal:
            # Always a new message, so that the screen it came from is not lost.
            await reply.tell(Screen(explain(refusal, call.visitor.place)))
            return None
        match answer:
            case Changed():
                await self._follow(call, answer)
            case Shared(screen):
                await self._share(call.request, screen)
            case _:
                await (reply.replace if pressed and pressed.private else reply.tell)(answer)
        return answer

    async def _share(self, request: Request, screen: Screen) -> None:
        try:
            outlet = self._outlets[request.venue.platform]
            await outlet.post(request.venue, screen, secrets.token_hex(8))
        except Undeliverable as failure:
            await request.reply.tell(Screen(explain_obstacle(failure.obstacle)))
        else:
            await _close(request, None)

    async def _follow(self, call: Call, changed: Changed) -> None:
        """Show the change, tell the person how that went, and stay for the computer's reply."""
        place = call.visitor.place
        painting = [self.keeper.paint_everywhere(game).get(place.id) for game in changed.games]
        thinking = [self.keeper.think(game.id) for game in changed.games if game.record.thinking]
        await _outlast(painting)
        board = await self._newest_board(call, changed)
        if board and board.obstacle:
            await call.request.reply.tell(Screen(_trouble(board, changed.receipt)))
        else:
            await _close(call.request, _with_link(changed.receipt, board))
        await _outlast(thinking)

    async def _newest_board(self, call: Call, changed: Changed) -> Board | None:
        if not changed.games:
            return None
        try:
            boards = await self._service.boards.of_game(changed.games[-1].id, call.visitor.place)
        except StorageError:
            # The change is saved, so this must not be reported as a failure to save it.
            log.exception("Could not read the boards")
            return None
        return boards[-1] if boards else None


async def _outlast(tasks: Sequence[asyncio.Task[None] | None]) -> None:
    """Wait for errands without owning them: cancelling the request leaves them running."""
    if pending := [task for task in tasks if task]:
        await asyncio.wait(pending)


async def _close(request: Request, receipt: Text | None) -> None:
    pressed, reply = request.pressed, request.reply
    if pressed and not pressed.private:
        return  # they are looking at the board
    if receipt is None:
        await reply.dismiss()
    else:
        await (reply.replace if pressed else reply.confirm)(Screen(receipt))


def _with_link(receipt: Text | None, board: Board | None) -> Text | None:
    if receipt is None or board is None:
        return receipt
    link = link_to(board, _("game #{number}", number=board.game_id))
    return joined(" ", [receipt, say("See {game}.", game=link)])


def _trouble(board: Board, receipt: Text | None) -> Text:
    if board.due_at is not None:
        return joined(" ", [receipt, say("That is saved, and the board will catch up shortly.")])
    return joined(" ", [receipt, explain_obstacle(Obstacle(board.obstacle or Obstacle.BUSY))])


async def _apologise(request: Request, text: Text) -> None:
    try:
        await request.reply.tell(Screen(text))
    except Undeliverable as failure:
        log.warning("Could not reply: %s", failure.obstacle)
