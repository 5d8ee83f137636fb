"""The people, channels, messages, views and files of one of the loopback server's workspaces."""

import itertools
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from harness.slack.blocks import read

TEAM = "T0LOOPBACK"
BOT_USER = "U0MANCALA"


class Room(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    DM = auto()
    GROUP_DM = auto()


@dataclass
class User:
    id: str
    name: str
    is_bot: bool = False
    is_admin: bool = False
    is_owner: bool = False
    locale: str = "en-US"
    team: str = TEAM
    is_org_admin: bool = False
    is_deactivated: bool = False

    @property
    def handle(self):
        """Payloads carry this old-style user name. Only `users.info` has the display name."""
        return f"handle.{self.id.lower()}"


@dataclass
class Channel:
    id: str
    name: str
    room: Room = Room.PUBLIC
    has_bot: bool = True
    archived: bool = False
    creator: str = "U0FOUNDER"
    is_shut: bool = False
    """The bot's own conversation with someone takes no messages."""
    outsiders: set[str] = field(default_factory=set)
    """The ids of those who aren't in it. Everyone else in the workspace is."""

    @property
    def payload_name(self):
        hidden = {
            Room.PRIVATE: "privategroup",
            Room.DM: "directmessage",
            Room.GROUP_DM: f"mpdm-{self.name}-1",
        }
        return hidden.get(self.room, self.name)


@dataclass(frozen=True)
class Message:
    ts: str
    channel: str
    private_to: str | None
    thread: str | None
    text: str
    blocks: list
    notified: tuple[str, ...]
    version: int
    """Rises across the whole workspace with every post and edit."""
    files: tuple[str, ...] = ()
    """The ids of its attachments, deleted or not."""


@dataclass(frozen=True)
class View:
    """An open modal, or someone's Home tab."""

    id: str
    user: str
    channel: str
    """Where the person was when it opened. Slack never tells the bot."""
    body: dict
    stack: tuple[str, ...]
    """The ids of the views under it, then its own."""
    version: int

    @property
    def is_modal(self):
        return self.body["type"] == "modal"

    @property
    def blocks(self):
        return self.body["blocks"]

    @property
    def payload(self):
        """As Slack sends it back, with additions that it would refuse to be sent."""
        measured = {"image_width": 1, "image_height": 1, "image_bytes": 1, "fallback": "image"}
        blocks = [
            {"block_id": f"made{index}", **block, **(measured if block["type"] == "image" else {})}
            for index, block in enumerate(self.blocks)
        ]
        added = {"id": self.id, "hash": str(self.version), "root_view_id": self.stack[0]}
        absent = {"submit": None, "close": None, "callback_id": "", "private_metadata": ""}
        return {**absent, **self.body, **added, "blocks": blocks, "state": {"values": {}}}


@dataclass
class File:
    name: str
    length: int
    content: bytes | None = None
    channel: str | None = None
    """Where it was shared."""
    comment: str = ""
    was_posted: bool = False
    """A new message has shown it."""
    is_complete: bool = False
    looks_until_ready: int = 0
    ready_at: float = 0
    is_deleted: bool = False
    alt: str = ""

    def can_be_shown(self, now):
        is_processed = self.is_complete and not self.looks_until_ready and now >= self.ready_at
        return is_processed and not self.is_deleted


class Workspace:
    def __init__(self, number=0, enterprise=None, *, org_wide=False):
        self.team = f"T{number}LOOPBACK"
        self.bot_user = f"U{number}MANCALA"
        self.enterprise, self.org_wide = enterprise, org_wide
        self.users = {self.bot_user: User(self.bot_user, "mancala", is_bot=True)}
        self.channels = {}
        self.messages = {}
        self.views = {}
        self.files = {}
        self.replies = Counter()
        """How many there are under each message, by its id."""
        self.stranded = []
        """The ids of deleted messages that had replies. Each leaves "This message was deleted."."""
        self.version = 0
        self._serial = itertools.count(number * 1_000_000 + 1)

    def user(self, name, *, is_bot=False, prefix="U"):
        """The user of that name, who is made if need be."""
        user = next((each for each in self.users.values() if each.name == name), None)
        user = user or User(f"{prefix}{next(self._serial):08}", name, is_bot, team=self.team)
        return self.users.setdefault(user.id, user)

    def channel(self, name, room=Room.PUBLIC, *, has_bot=True):
        """The channel of that name, which is made if need be."""
        channel = next((each for each in self.channels.values() if each.name == name), None)
        prefix = "D" if room is Room.DM else "C"
        channel = channel or Channel(f"{prefix}{next(self._serial):08}", name, room, has_bot)
        return self.channels.setdefault(channel.id, channel)

    def direct_with(self, user):
        """The bot's own conversation with that person."""
        return self.channel(f"dm-{user.name}", Room.DM)

    def group_with(self, users):
        """The conversation between the bot and these people."""
        return self.channel("--".join(sorted(user.name for user in users)), Room.GROUP_DM)

    def home_of(self, user):
        return next((v for v in self.views.values() if v.user == user.id and not v.is_modal), None)

    def name_of(self, key):
        known = self.users.get(key) or self.channels.get(key)
        return known.name if known else key

    def post(self, channel, body, private_to=None, notified=()):
        self.version += 1
        ts = f"1800000000.{self.version:06}"
        for file in filter(None, map(self._file_in, body.get("blocks", []))):
            file.was_posted = True
        outsiders = self.channels[channel].outsiders if channel in self.channels else ()
        notified = tuple(each for each in notified if each not in outsiders)
        if body.get("thread_ts") and not private_to:
            self.replies[body["thread_ts"]] += 1
        content = body.get("thread_ts"), body.get("text", ""), body.get("blocks", [])
        self.messages[ts] = Message(ts, channel, private_to, *content, notified, self.version)
        return self.messages[ts]

    def edit(self, ts, body, files=None):
        """Text without blocks drops the blocks, but attachments stay unless `files` is given.

        A block with a file that was never posted doesn't show.
        """
        self.version += 1
        blocks = [b for b in body.get("blocks", []) if not (f := self._file_in(b)) or f.was_posted]
        content = {"text": body.get("text", ""), "blocks": blocks}
        content |= {} if files is None else {"files": tuple(files)}
        self.messages[ts] = replace(self.messages[ts], **content, version=self.version)

    def reading_of(self, message):
        """What a person sees of a message, with its attached picture as its figure."""
        reading = read(message.blocks, self.name_of)
        for key in (each for each in message.files if not self.files[each].is_deleted):
            reading.picture, reading.figure = key, self.files[key].alt
        return reading

    def _file_in(self, block):
        return self.files.get(block.get("slack_file", {}).get("id"))

    def delete(self, ts):
        message = self.messages.pop(ts)
        if message.thread and not message.private_to:
            self.replies[message.thread] -= 1
        if self.replies[ts]:
            self.stranded.append(ts)

    def wire(self, message):
        """A public message, as a press's payload and the answer to an edit carry it."""
        fields = {"ts": message.ts, "text": message.text, "blocks": message.blocks}
        if message.files:
            modes = (
                "tombstone" if self.files[key].is_deleted else "hosted" for key in message.files
            )
            fields["files"] = [
                {"id": k, "mode": m} for k, m in zip(message.files, modes, strict=True)
            ]
        if count := self.replies[message.ts]:
            return fields | {"thread_ts": message.ts, "reply_count": count}
        return fields | ({"thread_ts": message.thread} if message.thread else {})

    def open_view(self, user, channel, body, under=()):
        self.version += 1
        key = f"V{self.version:08}"
        self.views[key] = View(key, user, channel, body, (*under, key), self.version)
        return self.views[key]

    def update_view(self, key, body):
        self.version += 1
        self.views[key] = replace(self.views[key], body=body, version=self.version)
        return self.views[key]

    def close_view(self, key):
        """Any that were pushed over it close too."""
        self.views = {each: view for each, view in self.views.items() if key not in view.stack}
