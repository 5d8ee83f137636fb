"""Both loopback platforms as people see them, so that one simulated person can use either."""

import asyncio
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from harness.discord import server as discord
from harness.faults.network import FaultyNetwork
from harness.slack import server as slack
from harness.slack.blocks import read
from harness.slack.workspace import Room as Kind

GAME_CONTROL = re.compile(r"mancala/(?:accept|cancel|join|move|ask-resign|more|rematch)/(\d+)")


@dataclass(frozen=True)
class Snapshot:
    """One message at one moment."""

    id: str
    room: "Room"
    text: str
    figure: str | None
    has_picture: bool
    controls: list[str]
    raw: object

    def offers(self, action):
        return [each for each in self.controls if each.startswith(f"mancala/{action}/")]

    @property
    def game(self):
        found = next(filter(None, map(GAME_CONTROL.match, self.controls)), None)
        return found and int(found[1])


@dataclass(eq=False)
class Room:
    """A channel, with its threads."""

    platform: "Platform"
    channel: object
    messages: dict[str, Snapshot] = field(default_factory=dict)
    """The public ones, oldest first."""
    watchers: list = field(default_factory=list)
    is_reachable: bool = True

    def boards(self):
        return [seen for seen in self.messages.values() if seen.game]


@dataclass(eq=False)
class Act:
    """One command or press."""

    room: Room
    who: str
    what: str
    """A control's id, or a command and its values."""
    key: str
    """The secret in the address at which it is answered."""
    raw: object
    acknowledged: bool = False

    @property
    def replies(self):
        return self.room.platform.replies_to(self)

    def was_told(self, words):
        return any(words in reply.text for reply in self.replies)


class Platform:
    def __init__(self, server, dice, tally):
        self.server = server
        self.network = FaultyNetwork(self.name, dice, tally, self.rate_limit)
        self.people = {}
        self.rooms = {}

    def person(self):
        name = f"{self.name}{len(self.people)}"
        self.people[name] = self._add_user(name)
        return name

    def room(self):
        channel = self._add_channel(f"room{len(self.rooms)}")
        return self.rooms.setdefault(channel.id, Room(self, channel))

    async def _intercept(self, request, proceed):
        return await self.network.intercept(request, proceed)

    def _show(self, message):
        if not message.private_to:
            seen = self._read(message)
            seen.room.messages[seen.id] = seen
            for watcher in seen.room.watchers:
                watcher(seen)


class DiscordPlatform(Platform):
    name = "discord"
    rate_limit = staticmethod(discord.rate_limit)

    def __init__(self, dice, tally):
        super().__init__(discord.LoopbackDiscord(), dice, tally)
        self.guild = self.server.guild
        self._add_user, self._add_channel = self.guild.add_user, self.guild.add_channel
        self.guild.watchers.append(self._show)
        self.server.intercept = self._intercept

    def settings(self):
        return {"DISCORD_TOKEN": discord.TOKEN, "DISCORD_API_URL": self.server.api_url}

    def secrets(self):
        return [discord.TOKEN, discord.INTERACTION_TOKEN]

    @property
    def is_connected(self):
        return self.server.gateway.socket is not None

    async def drop_sockets(self):
        self.server.gateway.drop()

    def command(self, room, who, name, **values):
        given = {key: self.people[v] if key == "user" else v for key, v in values.items()}
        raw = self.server.command(self.people[who], room.channel, name, **given)
        return Act(room, who, " ".join(map(str, (name, *values.values()))), raw.token, raw)

    def press(self, seen, who, control):
        raw = self.server.press(self.people[who], seen.raw, control)
        return Act(seen.room, who, control, raw.token, raw)

    async def deliver(self, act):
        act.acknowledged |= await self.server.deliver(act.raw)

    def replies_to(self, act):
        return [self._read(message) for message in act.raw.replies]

    def make_manager(self, room, who):
        """Everyone already manages the channels here."""

    def delete(self, seen):
        del self.guild.messages[seen.id], seen.room.messages[seen.id]

    def delete_room(self, room):
        room.channel.deleted, room.is_reachable = True, False

    def shut_out_of(self, room):
        room.channel.forbidden, room.is_reachable = True, False

    def refusals_in(self, room):
        return sum(p.startswith(f"channels/{room.channel.id}/") for p, _ in self.server.refusals)

    def _read(self, message):
        text = re.sub(r"<@(\d+)>", lambda m: "@" + self.guild.users[m[1]].name, message.content)
        figure = next((each.description for each in message.attachments), None)
        room = self.rooms[(message.channel.parent or message.channel).id]
        return Snapshot(
            message.id,
            room,
            re.sub(r"[*\\`]", "", text),
            figure,
            bool(figure),
            message.controls,
            message,
        )


class _InterceptedSlack(slack.LoopbackSlack):
    async def _answer(self, request, *details):
        return await self.intercept(request, partial(super()._answer, request, *details))

    async def _socket(self, request):
        return await self.intercept(request, partial(super()._socket, request))


class SlackPlatform(Platform):
    name = "slack"

    def __init__(self, dice, tally):
        super().__init__(_InterceptedSlack(), dice, tally)
        self.workspace = workspace = self.server.workspace
        self._add_user, self._add_channel = workspace.user, workspace.channel
        self._replies = {}
        self._refused_in = []
        self.server.calls = deque(maxlen=1)
        self.server.intercept = self._intercept
        post, edit = workspace.post, workspace.edit
        workspace.post = lambda *args, **named: self._changed(post(*args, **named).ts)
        workspace.edit = lambda ts, body: (edit(ts, body), self._changed(ts))[0]

    @staticmethod
    def rate_limit(seconds):
        body, headers = {"ok": False, "error": "ratelimited"}, {"Retry-After": str(seconds)}
        return web.json_response(body, status=429, headers=headers)

    def settings(self):
        tokens = {"SLACK_BOT_TOKEN": slack.BOT_TOKEN, "SLACK_APP_TOKEN": slack.APP_TOKEN}
        return {**tokens, "SLACK_API_URL": self.server.api_url}

    def secrets(self):
        return [slack.BOT_TOKEN, slack.APP_TOKEN, "/respond/", "/socket/"]

    @property
    def is_connected(self):
        return bool(self.server.sockets)

    async def drop_sockets(self):
        await self.server.drop_sockets()

    def command(self, room, who, name, **values):
        forms = {"user": lambda name: f"<@{self.people[name].id}>", "number": "#{}".format}
        text = " ".join([name, *(forms.get(key, str)(v) for key, v in values.items())])
        raw = self.server.command(self.people[who], room.channel, text)
        return self._act(room, who, " ".join(map(str, (name, *values.values()))), raw)

    def press(self, seen, who, control):
        raw = self.server.press(self.people[who], seen.raw, control)
        return self._act(seen.room, who, control, raw)

    def _act(self, room, who, what, raw):
        return Act(room, who, what, raw.response_url.rpartition("/")[2], raw)

    async def deliver(self, act):
        if self.is_connected:
            with suppress(ConnectionError):
                await self.server.deliver(act.raw)
                act.acknowledged = True

    def replies_to(self, act):
        return [self._read(message) for message in self._replies.get(act.key, [])]

    def make_manager(self, room, who):
        room.channel.creator = self.people[who].id

    def delete(self, seen):
        del self.workspace.messages[seen.id], seen.room.messages[seen.id]

    def delete_room(self, room):
        self.shut_out_of(room)
        for seen in list(room.messages.values()):
            self.delete(seen)

    def shut_out_of(self, room):
        room.channel.room, room.channel.has_bot, room.is_reachable = Kind.PRIVATE, False, False

    def refusals_in(self, room):
        return self._refused_in.count(room.channel.id)

    async def _intercept(self, request, proceed):
        # A task serves one request, so this tells `_changed` on whose behalf it is called.
        asyncio.current_task().set_name(request.path.rpartition("/")[2])
        if request.path.startswith("/api/chat."):
            room = self.rooms.get((await request.json()).get("channel"))
            self._refused_in += [room.channel.id] if room and not room.is_reachable else []
        return await super()._intercept(request, proceed)

    def _changed(self, ts):
        message = self.workspace.messages[ts]
        if message.private_to:
            self._replies.setdefault(asyncio.current_task().get_name(), []).append(message)
        self._show(message)
        return message

    def _read(self, message):
        reading, room = read(message.blocks, self.workspace.name_of), self.rooms[message.channel]
        controls = list(reading.buttons.values())
        return Snapshot(
            message.ts, room, reading.text, reading.figure, bool(reading.picture), controls, message
        )
