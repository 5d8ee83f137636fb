"""Turns typed lines into commands and presses."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from adapters.terminal.forms import OpenForm
from adapters.terminal.lines import Line, account_named, read_line, with_pick, words_of
from adapters.terminal.transcript import PLATFORM, Message, Scrollback, TerminalReply, Transcript
from bot.assembly import FEATURES
from bot.chat.chat import Chat
from bot.chat.delivery.scheduler import ROUND_EVERY
from bot.chat.labels import no_such_label
from bot.chat.parsing.command import ROOT
from bot.chat.platform import Pressed, Rank, Request
from bot.chat.screen import Button, Tone
from bot.features.account.actions import FORGET
from bot.games.normalise import bare, fold
from bot.retry import Cooldowns
from bot.service.people import Venue

SERVER = "local"
BOARDS_RECALLED = 50

_SHORT_ANSWERS = {"y": "yes", "n": "no"}

Control = tuple[Message, Button]


class Terminal:
    def __init__(self, chat: Chat, speaker: str, scrollback: Scrollback, locale: str) -> None:
        self._scrollback = scrollback
        self._chat = chat
        self._locale = locale
        self.speaker = speaker
        self.transcript = Transcript()
        self._form: OpenForm | None = None
        self._lately = Cooldowns(chat.scheduler.service.clock)

    @property
    def is_filling_form(self) -> bool:
        return self._form is not None

    async def open(self) -> None:
        """Restore the last run's controls, then its boards from the database, and connect."""
        for kept in self._scrollback.load():
            self.transcript.write(kept)
        for venue, message, screen in await self._chat.recent_boards(PLATFORM, BOARDS_RECALLED):
            self.transcript.restore(Message(message, venue.channel, None, screen))
        self.transcript.take_changes()
        self._chat.connect(PLATFORM, self.transcript)

    async def enter(self, typed: str) -> list[Message]:
        """Act on a line. Returns the messages that changed, once the computer has replied."""
        form, self._form = self._form, None
        line = read_line(typed, self.speaker)
        if form and line.speaker == form.owner.speaker:
            typed = line.text if typed.startswith(line.speaker) else typed
        if not (form and form.takes(typed)):
            await self._act_on(line)
        elif form.is_complete_with(typed):
            await self._submit(form)
        else:
            self._form = form
            return []
        await self._chat.scheduler.catch_up()
        self._lately.start("caught up", ROUND_EVERY)
        self._scrollback.save(self.transcript.messages)
        changes = self.transcript.take_changes()
        self._form = next((OpenForm(m, line) for m in changes if m.screen.form), None)
        return changes

    async def _submit(self, form: OpenForm) -> None:
        assert form.message.screen.form is not None
        request = replace(self._request(form.owner, form.message), entered=form.text)
        await self._chat.press(request, form.message.screen.form.submit.id)

    async def _act_on(self, line: Line) -> None:
        line = with_pick(line) if line.text.startswith("[") else line
        on_screen = [each for each in self._visible(line) if each.private_to]
        if "caught up" not in self._lately:  # time has passed while the person was thinking
            await self._chat.scheduler.catch_up()
        if line.text.startswith("[") and line.text.endswith("]"):
            await self._press_bracketed(line, line.text[1:-1].strip(), on_screen)
        elif line.text:
            await self._say(line)

    async def _say(self, line: Line) -> None:
        line = replace(line, text=_SHORT_ANSWERS.get(fold(line.text), line.text))
        first, _, rest = " ".join(line.text.split()).partition(" ")
        if fold(first) == f"/{ROOT}":
            await self._chat.typed(self._request(line), words_of(rest))
        elif (picking := with_pick(line)).picked and (picker := self._picker(picking)):
            await self._press(picking, *picker)
        elif rest and (control := _labelled(self._current(line), line.text, _whole_label)):
            await self._press(line, *control)  # such as `Play it`, which begins like a command
        elif first.startswith("/") or fold(first) in FEATURES.commands:
            await self._chat.typed(self._request(line), words_of(line.text.removeprefix("/")))
        elif (control := _labelled(self._current(line), line.text, *_BARE)) and self._is_meant(
            line, *control
        ):
            await self._press(line, *control)
        elif _is_pit(first) or first[1:2].isdigit():
            await self._chat.typed(self._request(line), ["move", *line.text.split()])
        else:
            await self._chat.typed(self._request(line), words_of(line.text))

    async def _press_bracketed(self, line: Line, label: str, on_screen: list[Message]) -> None:
        """Press the button that `[label]` or `[id=…]` names."""
        if label.startswith("id="):
            control = label.removeprefix("id=")
            # `on_screen` is from when the line was typed: a doubled press may have closed one.
            messages = (*self._visible(line), *on_screen)
            holders = (m for m in messages if control in {b.id for b in m.screen.buttons})
            await self._press_id(line, next(holders, None), control)
        elif label and (found := _labelled(self._visible(line), label, *_BRACKETED)):
            await self._press(line, *found)
        else:
            newest = next((m.screen.buttons for m in self._visible(line) if m.screen.buttons), [])
            labels = tuple(button.label for button in newest)
            await self._chat.refuse(self._request(line), no_such_label(label, labels))

    async def _press(self, line: Line, message: Message, button: Button) -> None:
        await self._press_id(line, message, button.id)

    async def _press_id(self, line: Line, message: Message | None, control: str) -> None:
        await self._chat.press(self._request(line, message), control)
        if FEATURES.action_of(control) is FORGET:
            self._scrollback.forget(line.speaker, self.transcript.messages)

    def _is_meant(self, line: Line, message: Message, button: Button) -> bool:
        """Whether text without brackets may press the button."""
        if button.tone is not Tone.DANGER:
            return True
        is_from_last_run = not message.screen.text
        if is_from_last_run and FEATURES.action_of(button.id) is FORGET:
            return False
        words = {*button.aliases, fold(button.label), re.split("[,、]", fold(button.label))[0]}
        asked = (each for each in self._visible(line) if each.private_to)
        # A dangerous button needs a whole word, and must be on the newest private message.
        return bare(line.text) in words and message is next(asked, None)

    def _picker(self, line: Line) -> Control | None:
        """The person picker with this whole label. A prefix would match `challenge @bob`."""
        return _labelled(self._current(line), line.text, _whole_picker)

    def _current(self, line: Line) -> Iterable[Message]:
        """The messages that text without brackets can press: back to the newest public controls."""
        # A bare letter skips boards, so that it is read as a move and can ask which game is meant.
        if _is_pit(bare(line.text)):
            newest = next((m for m in self._visible(line) if m.screen.buttons), None)
            yield from [newest] if newest and not newest.screen.live else []
            return
        for message in self._visible(line):
            yield message
            if message.private_to is None and message.screen.buttons:
                return

    def _visible(self, line: Line) -> Iterable[Message]:
        return self.transcript.visible_to(line.speaker, line.channel)

    def _request(self, line: Line, message: Message | None = None) -> Request:
        return Request(
            account_named(line.speaker),
            Venue(PLATFORM, SERVER, line.channel),
            TerminalReply(self.transcript, line.speaker, line.channel, message),
            Pressed(message.id, message.private_to is not None) if message else None,
            server_locale=self._locale,
            rank=_owner,
            picked=line.picked,
            manages_server=_manages_server,
        )


async def _owner() -> Rank:
    # Whoever has the keyboard can speak as anyone.
    return Rank.MANAGER


async def _manages_server() -> bool:
    return True


def _is_pit(typed: str) -> bool:
    return len(typed) == 1 and typed.isascii() and typed.isalnum()


def _labelled(
    messages: Iterable[Message], typed: str, *tests: Callable[[Button, str], bool]
) -> Control | None:
    """The first button to pass a test, trying messages in order, and in each the tests in order."""
    for message in messages:
        for fits in tests:
            if button := next((b for b in message.screen.buttons if fits(b, fold(typed))), None):
                return message, button
    return None


def _same_words(button: Button, typed: str) -> bool:
    """Whether the text is an alias or the label's first words. Japanese words may end anywhere."""
    begins = re.match(rf"{re.escape(bare(typed))}(?![a-z0-9_])", fold(button.label))
    return begins is not None or typed in button.aliases


def _same_letters(button: Button, typed: str) -> bool:
    """Whether the label starts with the text. A lone letter is a pit, and never means "Cancel"."""
    return not _is_pit(typed) and fold(button.label).startswith(typed)


def _whole_picker(button: Button, typed: str) -> bool:
    return button.picks_person and _whole_label(button, typed)


def _whole_label(button: Button, typed: str) -> bool:
    return fold(button.label) == bare(typed)


# How typed text may name a button, best first.
_BARE = _whole_label, _same_words
_BRACKETED = *_BARE, _same_letters
