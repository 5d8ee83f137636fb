"""The terminal's stand-in for a chat server: it keeps the messages, and knows which changed."""

import asyncio
import logging
import secrets
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from bot.chat.labels import form_hint
from bot.chat.platform import Undeliverable
from bot.chat.screen import Button, Screen
from bot.chat.text import ChannelLink, Text, joined, lines
from bot.games.normalise import fold
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue

log = logging.getLogger(__name__)

PLATFORM = "terminal"
MESSAGES_KEPT = 2000
SCROLLBACK_LENGTH = 50


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    channel: str
    private_to: str | None
    screen: Screen
    deleted: bool = False


def direct_channel(user: str) -> str:
    return f"dm-{user}"


class Transcript:
    """The terminal's messages, in order. It is also the platform's `Outlet`."""

    is_local = True

    def __init__(self) -> None:
        self._messages: dict[str, Message] = {}
        self._changed: dict[str, Message] = {}

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        if file := screen.attachment:
            path = await asyncio.to_thread(_saved, file.name, file.content)
            screen = replace(screen, text=lines(screen.text, str(path)), attachment=None)
        self.write(Message(key, venue.channel, None, screen))
        return key

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        self.write(Message(message, venue.channel, None, screen))

    async def open_thread(self, venue: Venue, message: str, title: str) -> str:
        raise Undeliverable(Obstacle.REJECTED)  # a terminal has none, so the game stays in view

    async def delete(self, venue: Venue, message: str) -> None:
        gone = self._messages.pop(message, None)
        empty = Screen(Text(), game=gone.screen.game if gone else None)
        self._changed.pop(message, None)
        self._changed[message] = Message(message, venue.channel, None, empty, deleted=True)

    async def post_direct(self, venue: Venue, user: str, screen: Screen, key: str) -> str:
        # A terminal has no links, so the message names the board's channel.
        text = joined(" ", [screen.text, ChannelLink(venue.channel)])
        self.write(Message(key, direct_channel(user), user, replace(screen, text=text)))
        return key

    def write(self, message: Message) -> None:
        """Add or replace a message. It becomes the newest, as a terminal prints an edit again."""
        for messages in (self._messages, self._changed):
            messages.pop(message.id, None)
            messages[message.id] = message
        if len(self._messages) > MESSAGES_KEPT:
            del self._messages[next(iter(self._messages))]

    def restore(self, message: Message) -> None:
        """Put a message back without marking it as changed. It keeps any place in the order."""
        self._messages[message.id] = message

    @property
    def messages(self) -> list[Message]:
        return list(self._messages.values())

    def remove(self, message: Message) -> None:
        self._messages.pop(message.id, None)

    def visible_to(self, name: str, channel: str) -> list[Message]:
        """The messages that this person can see in the channel, newest first."""
        return [
            message
            for message in reversed(self._messages.values())
            if message.channel == channel and fold(message.private_to or name) == fold(name)
        ]

    def take_changes(self) -> list[Message]:
        """Each message written since the last call, once, as it stands now."""
        changed, self._changed = self._changed, {}
        return list(changed.values())


@dataclass(slots=True)
class TerminalReply:
    transcript: Transcript
    name: str
    channel: str
    pressed: Message | None
    _told: Message | None = None

    async def tell(self, screen: Screen) -> None:
        if screen.form:
            screen = replace(screen, text=lines(screen.text, form_hint()))
        self._told = Message(f"note-{secrets.token_hex(4)}", self.channel, self.name, screen)
        self.transcript.write(self._told)

    async def replace(self, screen: Screen) -> None:
        original = self.pressed or self._told
        assert original is not None
        self.transcript.write(replace(original, screen=screen))

    async def confirm(self, screen: Screen) -> None:
        """Do nothing: the edited board is printed again, which is confirmation enough."""

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        """Print a text file. Save any other in a new folder, so that it replaces nothing."""
        try:
            shown = content.decode()
        except UnicodeDecodeError:
            shown = str(await asyncio.to_thread(_saved, name, content))
        await self.tell(Screen(lines(text, shown)))

    async def dismiss(self) -> None:
        if self.pressed is not None:
            self.transcript.remove(self.pressed)


def _saved(name: str, content: bytes) -> Path:
    try:
        file = Path(tempfile.mkdtemp(prefix="mancala-"), name)
        file.write_bytes(content)
    except OSError as error:
        raise Undeliverable(Obstacle.REJECTED) from error
    return file


@dataclass(frozen=True, slots=True)
class _Kept:
    id: str
    channel: str
    private_to: str | None
    buttons: tuple[Button, ...]


_JSON = TypeAdapter(list[_Kept])


class Scrollback:
    """Saves the latest controls between runs. A file that is missing or damaged is ignored."""

    def __init__(self, database: Path) -> None:
        self._file = database.with_name(f"{database.name}-scrollback")
        self._left_out: list[Message] = []

    def forget(self, name: str, messages: Sequence[Message]) -> None:
        """Stop saving the messages that may name the person, which includes every private one."""
        self._left_out = [
            m
            for m in messages
            if m.private_to or any(fold(name) in fold(b.label) for b in m.screen.buttons)
        ]

    def load(self) -> list[Message]:
        try:
            kept = _JSON.validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            return []
        return [
            Message(k.id, k.channel, k.private_to, Screen(Text(), rows=(k.buttons,))) for k in kept
        ]

    def save(self, messages: Sequence[Message]) -> None:
        """Save the newest messages' controls. Of private messages, only each person's latest."""
        latest = {m.private_to or m.id: m for m in messages}
        messages = [m for m in messages if m is latest[m.private_to or m.id]]
        messages = [m for m in messages if m not in self._left_out]
        kept = [
            _Kept(m.id, m.channel, m.private_to, tuple(m.screen.buttons))
            for m in [m for m in messages if m.screen.rows][-SCROLLBACK_LENGTH:]
        ]
        try:
            self._file.write_bytes(_JSON.dump_json(kept))
        except (OSError, ValueError) as error:
            log.warning("Could not save %s: %s", self._file, error)
