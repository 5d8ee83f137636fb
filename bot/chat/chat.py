"""The entry point for every adapter's commands and presses."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import partial

from cachetools import FIFOCache

from bot import metrics
from bot.chat.actions import CONFIRM, DISMISS, GO, MOVE, RUN, Press, unknown_control
from bot.chat.admission import Admission, Overloaded
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call, recognise
from bot.chat.delivery.outbox import PressedMessage
from bot.chat.delivery.scheduler import Probe, Scheduler
from bot.chat.delivery.tasks import wait_for_all
from bot.chat.feature import Features, Handler
from bot.chat.interpreter import Interpreter
from bot.chat.parsing.command import spelling
from bot.chat.platform import Account, Outlet, RankUnknown, Request, Undeliverable, Word
from bot.chat.refusals import explain
from bot.chat.responder import Responder
from bot.chat.screen import Home, Screen, Tone
from bot.chat.text import say
from bot.games.errors import RulesError
from bot.language import _, channel_language, language_of, private_language, speaking
from bot.retry import Cooldowns
from bot.service.people import Venue, Visitor
from bot.service.platform_store import PlatformStore
from bot.service.refusals import DamagedGame, LostMoves, Refusal
from bot.service.service import Service
from storage.errors import StorageError

log = logging.getLogger(__name__)

PRESSES_REMEMBERED = 500
MOVES = MOVE, CONFIRM
BUSY_SAID_EVERY = 10.0

Answering = Callable[[Call], Awaitable[Answer]]


class Chat:
    """Answers acknowledged requests. Each returns after any computer reply, and never raises."""

    def __init__(self, service: Service, features: Features) -> None:
        self._service, self._features = service, features
        self._interpreter = Interpreter(features)
        self._outlets: dict[str, Outlet] = {}
        self.scheduler = Scheduler(service, self._outlets, features.game_screens, features.jobs)
        self._admission = Admission(service.clock, service.games.limits.requests_a_minute)
        self._used_presses = FIFOCache[tuple[int, int, str, Press], bool](PRESSES_REMEMBERED)
        self._told_busy = Cooldowns(service.clock)
        self._pressing: set[tuple[str, str, str, str]] = set()

    def connect(self, platform: str, outlet: Outlet) -> None:
        """Register a platform's outlet. Until then, its boards wait."""
        self._outlets[platform] = outlet

    def note_connection(self, platform: str, *, online: bool) -> None:
        """Record whether the platform can deliver commands and presses just now."""
        self.scheduler.note_connection(platform, online=online)

    def watch(self, platform: str, probe: Probe) -> None:
        """Register a platform's probe. Its clocks run only while the probe shows it working."""
        self.scheduler.probes[platform] = probe

    def note_failure(self, platform: str, user: str) -> None:
        """Record that a person's request was lost, so no clock of theirs runs out for a minute."""
        self._service.deadlines.note_failure(platform, user)

    async def wind_down(self) -> None:
        """Turn new requests away, and finish those in flight along with their boards."""
        await self._admission.close()
        await self.scheduler.tasks.finished()

    async def typed(self, request: Request, words: Sequence[Word]) -> None:
        """Run a command, given as the words after `/mancala`."""
        await self._serve(request, partial(self._interpreter.run, words=words), words=words)

    async def command(self, request: Request, name: str, values: Mapping[str, Word]) -> None:
        """Run the named command, given its options by name."""
        run = partial(self._interpreter.run_named, name=name, values=values)
        await self._serve(request, run, words=[name, *values.values()])

    async def press(self, request: Request, control: str) -> None:
        try:
            press = self._features.read(control)
        except Refusal as error:
            await self.refuse(request, error)
            return
        message = request.pressed.message if request.pressed else ""
        key = request.venue.platform, request.account.user, message, control
        if self.is_repeat(*key):
            return
        # A dialog that has just opened needs its own answer, and each person picked is a new press.
        if message and not (press.action.opens or request.picked):
            self._pressing.add(key)
        if press.action in MOVES and self._admission.is_full_of_moves:
            self._told_busy.start(key, BUSY_SAID_EVERY)
        try:
            await self._serve(request, lambda call: self._act_on(call, press), press)
        finally:
            self._pressing.discard(key)

    def is_repeat(self, platform: str, user: str, message: str, control: str) -> bool:
        """Whether the same press is being answered, or was just refused and would be again."""
        key = platform, user, message, control
        is_told = self._admission.is_full_of_moves and key in self._told_busy
        is_repeat = is_told or key in self._pressing
        if is_repeat:
            metrics.REQUESTS.labels(platform, "repeated").inc()
        return is_repeat

    async def refuse(self, request: Request, error: Refusal) -> None:
        """Explain bad input that the adapter itself found."""

        async def fail(_call: Call) -> Answer:
            raise error

        await self._serve(request, fail)

    async def removed_from(self, platform: str, server: str) -> None:
        """Record leaving a server. Its data is later erased, unless the bot is used there again."""
        await self._service.people.note_presence(platform, [server], present=False)

    async def added_to(self, platform: str, server: str) -> None:
        await self._service.people.note_presence(platform, [server], present=True)

    async def greet(self, venue: Venue, locale: str | None = None) -> None:
        """Introduce the bot to a server that it has joined. It is tried once for each server."""
        try:
            if place := await self._service.people.claim_greeting(venue, locale):
                with speaking(channel_language(place)):
                    screen = self._features.greeting()
                await self._outlets[venue.platform].post(venue, screen, f"greeting-{place.id}")
        except (Undeliverable, StorageError) as failure:
            log.warning("Could not greet a server: %r", failure)

    def platform_store(self, platform: str, kind: str) -> PlatformStore:
        return PlatformStore(self._service.games, platform, kind)

    async def present_in(self, platform: str, is_present: Callable[[str], bool]) -> None:
        """Catch up on servers that removed the bot, or took it back, while it was not running."""
        people = self._service.people
        known = await people.servers(platform)
        back = [key for key, was in known.items() if is_present(key) and not was]
        absent = [key for key, was in known.items() if was and not is_present(key)]
        gone = [key for key in absent if not await people.is_reply_only(platform, key)]
        await people.note_presence(platform, back, present=True)
        await people.note_presence(platform, gone, present=False)

    async def home(self, account: Account, venue: Venue, locale: str | None = None) -> Home:
        """A person's home page. `venue` is their chat with the bot. Raises `StorageError`."""
        visitor = await self._meet(account, venue)
        with speaking(private_language(visitor.player, locale, visitor.place)):
            return await self._features.home(self._service, visitor)

    async def welcomed(self, account: Account, venue: Venue) -> None:
        """Record that the welcome has been sent, so that `home` no longer gives one."""
        await self._service.settings.change_own(
            await self._meet(account, venue), {"welcomed": True}
        )

    async def _meet(self, account: Account, venue: Venue) -> Visitor:
        rename = not account.name_is_a_guess
        return await self._service.people.meet(venue, account.user, account.name, rename=rename)

    async def recent_boards(self, platform: str, limit: int) -> list[tuple[Venue, str, Screen]]:
        """The latest boards and their ids, oldest first, for a platform that keeps no messages."""
        found = []
        for board in reversed(await self._service.boards.newest(platform, limit)):
            with suppress(DamagedGame):
                game = await self._service.games.game(board.game_id)
                screen = self._features.game_screens.board(game, board.place, self._service.clock())
                found.append((Venue.at(board.place, board.thread), board.message or "", screen))
        return found

    async def _act_on(self, call: Call, press: Press) -> Answer:
        pressed = call.request.pressed
        if press.action is DISMISS:
            return Changed(())
        if press.action is GO and not self._features.is_page(str(press.values[0])):
            raise unknown_control()
        is_command = press.action in {RUN, GO}
        handler: Handler = (
            self._interpreter.run_line if is_command else self._features.routes[press.action]
        )
        handle = partial(handler, call, *press.values)
        if not (press.action.once and pressed):
            return await handle()
        key = (call.visitor.player.id, call.visitor.place.id, pressed.message, press)
        if key in self._used_presses:
            raise Refusal("You have pressed that already.")
        self._used_presses[key] = True
        try:
            return await handle()
        except Exception:
            self._used_presses.pop(key, None)  # it changed nothing, so it may be pressed again
            raise

    async def _serve(
        self,
        request: Request,
        handler: Answering,
        press: Press | None = None,
        words: Sequence[Word] = (),
    ) -> None:
        language, game_id = language_of(request.locale), press.game_id if press else None
        try:
            with ExitStack() as admitted:
                try:
                    admitted.enter_context(self._admitting(request, press, words))
                except Refusal as error:
                    await self._turn_away(request, error)
                    return
                visitor = await recognise(self._service, request, request.account)
                language = private_language(visitor.player, request.locale, visitor.place)
                call = Call(self._service, self._features, self.scheduler, request, visitor)
                with speaking(language):
                    await self._handle(call, handler, game_id)
        except Undeliverable as failure:
            log.warning("Could not reply: %s", failure.obstacle)
        except Exception as error:
            log.exception("A request failed")
            self.note_failure(request.venue.platform, request.account.user)
            metrics.REQUESTS.labels(request.venue.platform, "failed").inc()
            with speaking(language):
                await _apologise(request, error)

    def _admitting(
        self, request: Request, press: Press | None, words: Sequence[Word]
    ) -> AbstractContextManager[None]:
        is_move = press is not None and press.action in MOVES
        length = len(" ".join(map(spelling, words)))
        if self._interpreter.takes_long_text(words):
            length = 0  # a record has a limit of its own, which is checked before it is read
        return self._admission.admitting(request, length, is_move=is_move)

    async def _turn_away(self, request: Request, error: Refusal) -> None:
        metrics.REQUESTS.labels(request.venue.platform, "turned-away").inc()
        if isinstance(error, Overloaded):
            self.note_failure(request.venue.platform, request.account.user)
        with speaking(language_of(request.locale)):
            await request.reply.tell(Screen(explain(error)))

    async def _handle(self, call: Call, handler: Answering, game_id: int | None) -> None:
        pressed, place = call.request.pressed, call.visitor.place
        if game_id is None or pressed is None or pressed.private:
            await self._answer(call, handler)
            return
        key = self.scheduler.boards_of(game_id, place).key
        outbox, press = self.scheduler.outbox, PressedMessage(pressed, call.request.reply)
        with outbox.answering(key, press), outbox.replying(key, call.request):
            if not isinstance(await self._answer(call, handler), Changed):
                # Even a refused press is a chance to mend a board that has fallen behind.
                await wait_for_all([self.scheduler.show(game_id, place)])

    async def _answer(self, call: Call, handler: Answering) -> Answer | None:
        platform = call.request.venue.platform
        try:
            with metrics.ANSWER_SECONDS.labels(platform).time():
                answer = await handler(call)
        except (Refusal, RulesError) as refusal:
            metrics.REQUESTS.labels(platform, "refused").inc()
            if isinstance(refusal, LostMoves):
                await self._service.boards.redraw(refusal.game_id)
            # Always a new message, so that the screen it came from is not lost.
            told = RankUnknown() if call.rank_is_unknown else refusal
            await call.request.reply.tell(_refusal_screen(told, call))
            return None
        metrics.REQUESTS.labels(platform, "done").inc()
        await Responder(call).deliver(answer)
        return answer


def _refusal_screen(refusal: Refusal | RulesError, call: Call) -> Screen:
    """The refusal's sentence, and a button for each of its steps."""
    text = explain(refusal, call.visitor.place)
    if isinstance(refusal, RulesError) or not refusal.steps:
        return Screen(text)
    facts, link = refusal.facts, call.features.link
    first, *rest = (link(_(s.label, **facts), s.command.format(**facts)) for s in refusal.steps)
    return Screen(text, rows=((replace(first, tone=Tone.PRIMARY), *rest),))


async def _apologise(request: Request, error: Exception) -> None:
    if isinstance(error, StorageError):
        text = say("I couldn't save that, so nothing changed. Try again.")
    else:
        text = say("Something went wrong on my side. Your games are safe.")
    try:
        await request.reply.tell(Screen(text))
    except Undeliverable as failure:
        log.warning("Could not reply: %s", failure.obstacle)
