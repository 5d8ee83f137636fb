"""The people, channels and messages of the loopback Discord, and their wire forms."""

import itertools
from dataclasses import dataclass, field, replace

GUILD, OTHER_GUILD, APPLICATION = "7", "8", "99"
"""The bot is a member of the first server only."""
SUPPRESS_EMBEDS, HAS_THREAD, EPHEMERAL, LOADING = 1 << 2, 1 << 5, 1 << 6, 1 << 7
TEXT_CHANNEL, DM, GROUP_DM, PUBLIC_THREAD, FORUM = 0, 1, 3, 11, 15
REQUIRE_TAG = 1 << 4
BOT_PERMISSIONS = "309237763072"
MANAGE_CHANNELS = "16"
MANAGE_SERVER = 1 << 5
ADMIN_ROLE = "9"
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


def membership(*, is_admin=False):
    """Everyone here manages the channels."""
    roles, more = ([ADMIN_ROLE], MANAGE_SERVER) if is_admin else ([], 0)
    permissions = str(int(MANAGE_CHANNELS) | more)
    return {"roles": roles, "joined_at": LONG_AGO, "flags": 0, "permissions": permissions}


@dataclass
class Channel:
    id: str
    name: str
    parent: "Channel | None" = None
    """Only a thread has one."""
    archived: bool = False
    locked: bool = False
    forbidden: bool = False
    deleted: bool = False
    guild: str | None = GUILD
    people: tuple[User, ...] = ()
    """Everyone in a direct or group conversation, which has no guild."""
    allows_external_apps: bool = True
    is_forum: bool = False
    required_tags: tuple[dict, ...] = ()
    """A forum's tags, of which each post must have one."""
    members: set[str] = field(default_factory=set)
    """The ids of those who have been added to a thread, and so see it in their sidebar."""

    @property
    def has_bot(self):
        return self.guild == GUILD or BOT in self.people

    def wire(self):
        if self.guild is None:
            recipients = [each.wire() for each in self.people if each != BOT]
            kind = DM if len(self.people) == 2 else GROUP_DM
            return {"id": self.id, "type": kind, "recipients": recipients}
        facts = {"id": self.id, "guild_id": self.guild, "name": self.name}
        if self.is_forum:
            tags = [{"emoji_id": None, "emoji_name": None, **tag} for tag in self.required_tags]
            facts |= {"available_tags": tags, "flags": REQUIRE_TAG if tags else 0}
        if self.parent is None:
            kind = FORUM if self.is_forum else TEXT_CHANNEL
            return {**facts, "type": kind, "position": 0, "permission_overwrites": []}
        archiving = {"auto_archive_duration": 10080, "archive_timestamp": LONG_AGO}
        return {
            **facts,
            "type": PUBLIC_THREAD,
            "parent_id": self.parent.id,
            "owner_id": BOT.id,
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {"archived": self.archived, "locked": self.locked, **archiving},
        }


@dataclass(frozen=True)
class Attachment:
    filename: str
    description: str | None
    size: int
    content: bytes | None = field(default=None, repr=False)
    """Not kept for a picture, as a long run has too many."""

    def wire(self):
        return {"filename": self.filename, "description": self.description, "size": self.size}


@dataclass(frozen=True)
class Message:
    id: str
    channel: Channel
    private_to: User | None = None
    content: str = ""
    components: list = field(default_factory=list)
    attachments: tuple[Attachment, ...] = ()
    embeds: list = field(default_factory=list)
    flags: int = 0
    pinged: tuple[str, ...] = ()
    """The ids of those whom it notified when it was posted."""

    @property
    def text(self):
        """All the markup that is on show."""
        shown = () if self.flags & SUPPRESS_EMBEDS else self.embeds
        parts = (embed.get(part) for embed in shown for part in ("title", "description"))
        return "\n".join(filter(None, (self.content, *parts)))

    @property
    def controls(self):
        return [each["custom_id"] for row in self.components for each in row["components"]]

    def wire(self):
        files = [
            {"id": str(number), "url": "", "proxy_url": "", **each.wire()}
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
            "embeds": self.embeds,
            "flags": self.flags | (EPHEMERAL if self.private_to else 0),
        }


class Guild:
    def __init__(self):
        self.users = {BOT.id: BOT}
        self.channels = {}
        self.messages = {}
        self.watchers = []
        """Each is called with every message that is posted or edited."""
        self.deletion_watchers = []
        self.shut_dms = set()
        """The people who take no direct messages from the bot."""
        self.admins = set()
        """The people who have Manage Server, on either server."""
        self.departed = set()
        """The people who have left the bot's server. With no privileged intent, it isn't told."""
        self.community_locale = None
        """Only a Community has a language of its own."""
        self._serial = itertools.count(1000)

    def new_id(self):
        return str(next(self._serial))

    def add_user(self, name):
        user = User(self.new_id(), name)
        return self.users.setdefault(user.id, user)

    def has_member(self, user, guild):
        return guild is not None and not (guild == GUILD and user in self.departed)

    def member(self, user):
        return membership(is_admin=user in self.admins)

    def add_channel(self, name, **facts):
        channel = Channel(self.new_id(), name, **facts)
        return self.channels.setdefault(channel.id, channel)

    def conversation(self, *people):
        """The direct or group conversation between them, which is started if need be."""
        known = (each for each in self.channels.values() if set(each.people) == set(people))
        return next(known, None) or self.add_channel("", guild=None, people=people)

    def add_thread(self, message, name):
        thread = Channel(message.id, name, message.channel)
        self.messages[message.id] = replace(message, flags=message.flags | HAS_THREAD)
        return self.channels.setdefault(thread.id, thread)

    def post(self, channel, private_to=None, **parts):
        if channel.parent and not private_to:
            channel.members.update(parts.get("pinged", ()))
        return self._store(Message(self.new_id(), channel, private_to, **parts))

    def add_post(self, forum, name, **parts):
        """A forum's post has the id of its first message."""
        post = self.add_channel(name, parent=forum)
        return self._store(Message(post.id, post, **parts))

    def edit(self, message, **parts):
        return self._store(replace(message, **parts))

    def delete(self, message):
        del self.messages[message.id]
        for watcher in self.deletion_watchers:
            watcher(message)

    def _store(self, message):
        self.messages[message.id] = message
        for watcher in self.watchers:
            watcher(message)
        return message

    def wire(self):
        everyone = {"id": GUILD, "name": "@everyone", "permissions": BOT_PERMISSIONS}
        admin = {"id": ADMIN_ROLE, "name": "Admin", "permissions": str(MANAGE_SERVER)}
        own = [each for each in self.channels.values() if each.guild == GUILD and not each.deleted]
        channels = [each.wire() for each in own if not each.parent]
        return {
            "id": GUILD,
            "name": "Loopback",
            "unavailable": False,
            "roles": [everyone, admin],
            "features": ["COMMUNITY"] if self.community_locale else [],
            "channels": channels,
            "threads": [each.wire() for each in own if each.parent and not each.archived],
            "members": [{**membership(), "user": BOT.wire()}],
        }
