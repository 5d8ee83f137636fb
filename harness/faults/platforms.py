"""Both loopback platforms as people see them, so that one simulated person can use either."""

import asyncio
import json
import re
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from aiohttp import web

from harness.discord import server as discord
from harness.faults.network import FaultyNetwork
from harness.faults.waiting import until
from harness.slack import server as slack
from harness.slack.blocks import read_view
from harness.slack.workspace import Room as Kind
from harness.slack.workspace import View

GAME_CONTROL = re.compile(r"mancala/(?:accept|cancel|join|move|ask-resign|more|rematch)/(\d+)")
TOURNAMENT_CONTROL = re.compile(r"mancala/(?:enter|my-game|standings)/(\d+)")
LOST_ANSWER, KILL, LATE_RETRY = "a lost answer", "a kill", "a retry minutes later"


@dataclass(frozen=True)
class Snapshot:
    """One message or modal at one moment."""

    id: str
    room: "Room"
    text: str
    figure: str | None
    picture: str | None
    """Its file's name, or its address."""
    controls: list[str]
    off: set[str]
    """The controls that only hold their places."""
    raw: object
    is_in_thread: bool

    def offers(self, action):
        wanted = f"mancala/{action}/"
        return [each for each in self.controls if each.startswith(wanted) and each not in self.off]

    @property
    def is_heading(self):
        return "The game is in this message's thread." in self.text

    @cached_property
    def game(self):
        found = next(filter(None, map(GAME_CONTROL.match, self.controls)), None)
        return found and int(found[1])

    @cached_property
    def tournament(self):
        """Its number, if this is a tournament's card or result."""
        found = next(filter(None, map(TOURNAMENT_CONTROL.match, self.controls)), None)
        return int(found[1]) if found and not self.game else None

    @property
    def is_result(self):
        return bool(self.tournament) and self.text.partition("\n")[0].endswith(" is over.")


@dataclass(eq=False)
class Room:
    """A channel, with its threads."""

    platform: "Platform"
    channel: object
    messages: dict[str, Snapshot] = field(default_factory=dict)
    """The public ones, oldest first."""
    watchers: list = field(default_factory=list)
    is_reachable: bool = True
    stall_at: str | None = None
    """The bot gets no answer to a "post" here, which is made, or to a "delete", which is not."""
    has_stalled: bool = False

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

    def was_surely_told(self, words):
        """Not counting a loose reply, which may answer an earlier act of the same person's."""
        loose = self.room.platform.loose_ids
        return any(words in reply.text for reply in self.replies if reply.id not in loose)


class Platform:
    def __init__(self, server, dice, tally):
        self.server = server
        self.network = FaultyNetwork(self.name, dice, tally, self.rate_limit)
        self.people = {}
        self.rooms = {}
        self.deletions = 0
        """Of public messages, by the bot."""
        self.loose_replies = Counter()
        """By user id, the private messages that don't say which request they answer."""
        self.loose_ids = set()

    def person(self):
        name = f"{self.name}{len(self.people)}"
        self.people[name] = self._add_user(name)
        return name

    def room(self):
        channel = self._add_channel(f"room{len(self.rooms)}")
        return self.rooms.setdefault(channel.id, Room(self, channel))

    def delete(self, seen):
        """As a moderator would."""
        del self._messages[seen.id], seen.room.messages[seen.id]

    def note_kill(self):
        for room in self.rooms.values():
            room.stall_at = None

    def excuse_for(self, copy):
        """Why the bot could not know of this message, if there is a reason."""

    async def _intercept(self, request, proceed):
        room, step = await self._write_in(request)
        if not (room and step and room.stall_at == step):
            return await self.network.intercept(request, proceed)
        transport, is_made = request.transport, step == "post" and not room.has_stalled
        response = await proceed() if is_made else web.Response()
        room.has_stalled = True
        await until(lambda: not transport or transport.is_closing(), "a stalled request ends")
        return response

    def _hide(self, message):
        if not message.private_to:
            seen = self._read(message)
            del seen.room.messages[seen.id]
            self.deletions += 1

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
        self._messages = self.guild.messages
        self.guild.watchers.append(self._show)
        self.guild.deletion_watchers.append(self._hide)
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

    def download(self, name):
        files = (each for message in self._messages.values() for each in message.attachments)
        return next((each.content for each in files if each.filename == name), None)

    def make_manager(self, room, who):
        """Everyone already manages the channels here."""

    def excuse_for(self, copy):
        return LATE_RETRY if copy.id in self.server.api.copied else None

    def delete_room(self, room):
        room.channel.deleted, room.is_reachable = True, False

    def shut_out_of(self, room):
        room.channel.forbidden, room.is_reachable = True, False

    def refusals_in(self, room):
        return sum(p.startswith(f"channels/{room.channel.id}/") for p, _ in self.server.refusals)

    async def _write_in(self, request):
        room = self.rooms.get(request.match_info.get("channel"))
        return room, {"POST": "post", "DELETE": "delete"}.get(request.method)

    def _read(self, message):
        text = re.sub(r"<@(\d+)>", lambda m: "@" + self.guild.users[m[1]].name, message.text)
        figure = next((each.description for each in message.attachments), None)
        room = self.rooms[(message.channel.parent or message.channel).id]
        controls = (each for row in message.components for each in row["components"])
        return Snapshot(
            message.id,
            room,
            re.sub(r"[*\\`]", "", text),
            figure,
            next((each.filename for each in message.attachments), None),
            message.controls,
            {each["custom_id"] for each in controls if each.get("disabled")},
            message,
            bool(message.channel.parent),
        )


def pits_off(reading, people):
    """Slack can't grey a button out, so a person goes by its count and by whose turn it is."""
    mover = re.search(r"(\w+) to move\.", reading.text)
    may_move = mover and mover[1] in people
    return {
        control
        for label, control in reading.buttons.items()
        if control.startswith("mancala/move/") and (label.endswith(" 0") or not may_move)
    }


def _subject_of(seen):
    """Posts with the same subject are made and saved one at a time."""
    if seen.tournament:
        return seen.tournament, seen.is_result
    return seen.id if seen.is_heading else seen.game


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
        self._messages = workspace.messages
        self._replies = {}
        self._answering = {}
        """From a modal's id, or a response URL that it has taken over, to the key of an act."""
        self._excuses = {}
        self._latest_posts = {}
        self._refused_in = []
        self.server.calls = deque(maxlen=1)
        self.server.intercept = self._intercept
        _after(workspace, "post", self._posted)
        _after(workspace, "edit", lambda _, ts, *_content: self._edited(ts))
        _after(workspace, "open_view", self._view_changed)
        _after(workspace, "update_view", self._view_changed)
        delete = workspace.delete
        workspace.delete = lambda ts: (self._hide(workspace.messages[ts]), delete(ts))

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
        words = (key if v is True else forms.get(key, str)(v) for key, v in values.items())
        raw = self.server.command(self.people[who], room.channel, " ".join([name, *words]))
        return self._act(room, who, " ".join(map(str, (name, *values.values()))), raw)

    def press(self, seen, who, control):
        if not isinstance(seen.raw, View):
            raw = self.server.press(self.people[who], seen.raw, control)
            return self._act(seen.room, who, control, raw)
        if "submit" in seen.raw.body and control == seen.controls[-1]:
            raw = self.server.submit(self.people[who], seen.raw)
        else:
            raw = self.server.press_in(self.people[who], seen.raw, control)
        act = self._act(seen.room, who, control, raw)
        # A modal has no response URL, so the bot uses that of the press that opened it.
        self._answering[self._answering[seen.id]] = act.key
        return act

    def _act(self, room, who, what, raw):
        return Act(room, who, what, raw.trigger, raw)

    async def deliver(self, act):
        if self.is_connected:
            with suppress(ConnectionError):
                await self.server.deliver(act.raw)
                act.acknowledged = True

    def replies_to(self, act):
        return [self._read(message) for message in self._replies.get(act.key, [])]

    def download(self, name):
        files = self.workspace.files.values()
        return next((each.content for each in files if each.name == name and each.channel), None)

    def make_manager(self, room, who):
        room.channel.creator = self.people[who].id

    def note_kill(self):
        """Each game's posts are saved one by one, so only its latest can have been forgotten."""
        super().note_kill()
        self._excuses = dict.fromkeys(self._latest_posts.values(), KILL) | self._excuses
        self._latest_posts.clear()

    def excuse_for(self, copy):
        return self._excuses.get(copy.id)

    def delete_room(self, room):
        self.shut_out_of(room)
        for seen in list(room.messages.values()):
            self.delete(seen)

    def shut_out_of(self, room):
        room.channel.room, room.channel.has_bot, room.is_reachable = Kind.PRIVATE, False, False

    def refusals_in(self, room):
        return self._refused_in.count(room.channel.id)

    async def _write_in(self, request):
        if not request.path.startswith("/api/chat."):
            return None, None
        step = {"/api/chat.postMessage": "post", "/api/chat.delete": "delete"}.get(request.path)
        is_json = request.content_type == "application/json"
        body = {**request.query, **await (request.json() if is_json else request.post())}
        return self.rooms.get(body.get("channel")), step

    async def _intercept(self, request, proceed):
        key = request.path.rpartition("/")[2]
        if key.startswith("views."):
            body = await request.json()
            key = body.get("trigger_id") or self._answering.get(body.get("view_id"))
        elif key == "chat.postEphemeral":
            user, made = (await request.json())["user"], self.server.deliveries
            self.loose_replies[user] += 1
            key = next((each for each in reversed(made) if made[each].user == user), key)
        # A task serves one request, so this tells `_note_reply` on whose behalf it is called.
        asyncio.current_task().set_name(self._answering.get(key, key))
        room, step = await self._write_in(request)
        if room and not room.is_reachable:
            self._refused_in.append(room.channel.id)
        answers = []

        async def perform():
            answers.append(await proceed())
            return answers[0]

        response = await super()._intercept(request, perform)
        if answers and request.path.endswith("chat.postEphemeral"):
            self.loose_ids.add(json.loads(answers[0].text).get("message_ts"))
        if step == "post" and answers and response is not answers[0]:
            self._excuses[json.loads(answers[0].text).get("ts")] = LOST_ANSWER
        return response

    def _posted(self, message, *_):
        self._changed(message)
        if not message.private_to:
            room = self.rooms[message.channel]
            seen = room.messages[message.ts]
            self._latest_posts[room, _subject_of(seen)] = message.ts
            # A post in its thread shows that the bot has saved the heading.
            self._latest_posts.pop((room, message.thread or ""), None)

    def _edited(self, ts):
        self._changed(message := self._messages[ts])
        if not message.private_to:
            seen = self.rooms[message.channel].messages[ts]
            # The bot evidently knows of it, though it may edit a heading before saving it.
            self._excuses.pop(ts, None)
            key = seen.room, _subject_of(seen)
            if not seen.is_heading and self._latest_posts.get(key) == ts:
                del self._latest_posts[key]

    def _changed(self, message):
        if message.private_to:
            self._note_reply(message)
        self._show(message)

    def _view_changed(self, view, *_):
        self._answering.setdefault(view.id, asyncio.current_task().get_name())
        self._note_reply(view)

    def _note_reply(self, shown):
        self._replies.setdefault(asyncio.current_task().get_name(), []).append(shown)

    def _read(self, shown):
        if isinstance(shown, View):
            key, reading = shown.id, read_view(shown, self.workspace.name_of)
        else:
            key, reading = shown.ts, self.workspace.reading_of(shown)
        return Snapshot(
            key,
            self.rooms[shown.channel],
            reading.text,
            reading.figure,
            reading.picture,
            list(reading.buttons.values()),
            pits_off(reading, self.people),
            shown,
            not isinstance(shown, View) and bool(shown.thread),
        )


def _after(owner, name, watcher):
    """Call the watcher after each call of that method, with its result and then its arguments."""
    method = getattr(owner, name)

    def watched(*arguments, **named):
        result = method(*arguments, **named)
        watcher(result, *arguments)
        return result

    setattr(owner, name, watched)
