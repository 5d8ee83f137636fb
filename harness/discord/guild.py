"""The people, channels and messages of the loopback Discord's one server, and their wire forms."""

import itertools
from dataclasses import dataclass, field, replace

GUILD, APPLICATION = "7", "99"
EPHEMERAL = 1 << 6
TEXT_CHANNEL, PUBLIC_THREAD = 0, 11
BOT_PERMISSIONS = "309237763072"
MANAGE_CHANNELS = "16"
LONG_AGO = "2025-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class User:
    id: str
    name: str
    is_bot: bool = False

    def wire(self):
        facts = {"id": self.id, "username": self.name, "bot": self.is_bot}
        return {**facts, "discriminator": "0", "avatar": None}


BOT = User("10", "mancala", is_bot=True)


def membership():
    """Everyone here manages the channels."""
    return {"roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": MANAGE_CHANNELS}


@dataclass
class Channel:
    id: str
    name: str
    parent: "Channel | None" = None
    """Only a thread has one."""
    archived: bool = False
    forbidden: bool = False
    deleted: bool = False

    def wire(self):
        facts = {"id": self.id, "guild_id": GUILD, "name": self.name}
        if self.parent is None:
            return {**facts, "type": TEXT_CHANNEL, "position": 0, "permission_overwrites": []}
        archiving = {"auto_archive_duration": 10080, "archive_timestamp": LONG_AGO}
        return {
            **facts,
            "type": PUBLIC_THREAD,
            "parent_id": self.parent.id,
            "owner_id": BOT.id,
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {"archived": self.archived, **archiving},
        }


@dataclass(frozen=True)
class Attachment:
    filename: str
    description: str | None
    size: int


@dataclass(frozen=True)
class Message:
    id: str
    channel: Channel
    private_to: User | None = None
    content: str = ""
    components: list = field(default_factory=list)
    attachments: tuple[Attachment, ...] = ()

    @property
    def controls(self):
        return [each["custom_id"] for row in self.components for each in row["components"]]

    def wire(self):
        files = [
            {"id": str(number), "url": "", "proxy_url": "", **vars(each)}
            for number, each in enumerate(self.attachments, 1)
        ]
        return {
            "id": self.id,
            "channel_id": self.channel.id,
            "type": 0,
            "author": BOT.wire(),
            "content": self.content,
            "components": self.components,
            "attachments": files,
            "flags": EPHEMERAL if self.private_to else 0,
        }


class Guild:
    def __init__(self):
        self.users = {BOT.id: BOT}
        self.channels = {}
        self.messages = {}
        self.watchers = []
        """Each is called with every message that is posted or edited."""
        self._serial = itertools.count(1000)

    def new_id(self):
        return str(next(self._serial))

    def add_user(self, name):
        user = User(self.new_id(), name)
        return self.users.setdefault(user.id, user)

    def add_channel(self, name):
        channel = Channel(self.new_id(), name)
        return self.channels.setdefault(channel.id, channel)

    def add_thread(self, message, name):
        thread = Channel(message.id, name, message.channel)
        return self.channels.setdefault(thread.id, thread)

    def post(self, channel, private_to=None, **parts):
        return self._store(Message(self.new_id(), channel, private_to, **parts))

    def edit(self, message, **parts):
        return self._store(replace(message, **parts))

    def _store(self, message):
        self.messages[message.id] = message
        for watcher in self.watchers:
            watcher(message)
        return message

    def wire(self):
        everyone = {"id": GUILD, "name": "@everyone", "permissions": BOT_PERMISSIONS}
        channels = [c.wire() for c in self.channels.values() if not (c.parent or c.deleted)]
        return {
            "id": GUILD,
            "name": "Loopback",
            "unavailable": False,
            "roles": [everyone],
            "channels": channels,
            "members": [{**membership(), "user": BOT.wire()}],
        }
