"""Discord as its users see it: the real adapter and real discord.py, under simcord.

Interactions are put together from simcord's parts rather than sent by its actors. An actor waits
for the whole bot to fall idle, acts alone, and refuses to press a button that has since gone.
"""

import asyncio
from contextlib import ExitStack
from datetime import datetime
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, ComponentType, InteractionType, MessageType, OverwriteType

from adapters.discord import roster
from adapters.discord.client import MancalaClient
from adapters.settings import Settings
from bot.chat.parsing.command import ROOT
from bot.render.scenes import text_of
from tests.worlds.discord_limits import SUPPRESS_EMBEDS, check_request
from tests.worlds.discord_reading import read, split_board
from tests.worlds.world import Seen, World

# simcord replaces the transport. Should a request ever slip past it, this name leads nowhere.
SETTINGS = Settings(discord_api_url="http://discord.invalid/api/v10")


class DiscordWorld(World):
    def __init__(self, rig):
        super().__init__(rig)
        self.env = None
        self.client = None
        self._members = {}
        self._channels = {}
        self._names = {}
        self._pinged = {}
        self._menus = {}
        self._read_at = {}
        self._text_boards = set()
        self._private_chats = {}
        self._locales = {}
        self._checked = 0
        self._skipped = 0.0
        self._patches = ExitStack()
        self.server_locale = "en-US"
        self.largest_file = 10 << 20

    async def connect(self):
        self._patches.enter_context(patch("adapters.discord.messages.text_of", self._text_of))
        self._patches.enter_context(patch("adapters.discord.webhook.monotonic", self._now))
        # simcord has no heartbeats, so its link counts as heard from just now.
        self._patches.enter_context(patch("adapters.discord.link.monotonic", lambda: 0.0))
        self._patches.enter_context(patch.object(roster, "LONGEST_WAIT", None))
        self._patches.enter_context(patch.object(roster, "monotonic", self._roster_time))
        self.client = MancalaClient(self.rig.chat, SETTINGS)
        if self.env is None:
            self.env = simcord.Env(self.client, shard_count=1, settle_timeout=120)
            self.backend = self.env.backend
            self.backend.subscribers += [self._note_pings, self._note_threads]
            self.guild = self.env.create_guild()
            this_bot = simcord.UserHandle(self.env, self.backend.bot_user)
            self._members[self.THIS_BOT] = simcord.MemberActor(self.env, self.guild, this_bot)
            self._names[this_bot.id] = self.THIS_BOT
        self.env.bot = self.client
        await self.env.start()
        self._check_requests()

    async def disconnect(self):
        self._patches.close()
        if self.client:
            self.client = None
            await self.env.shutdown()
            self.env.raise_errors()
            self._check_requests()

    async def command(self, who, name, /, channel="general", **options):
        data = self._invocation(who, name, channel, options)
        return await self._act(who, channel, InteractionType.APPLICATION_COMMAND, data)

    async def press(self, who, message, label):
        data = {"custom_id": message.controls[label], "component_type": 2}
        if menu := self._menus.get((message.id, data["custom_id"])):
            data = {"custom_id": menu, "component_type": 3, "values": [data["custom_id"]]}
        return await self._use(who, message, data)

    async def pick(self, who, message, label, person):
        data = {
            "custom_id": message.controls[label],
            "component_type": ComponentType.USER_SELECT,
            "values": [str(self.member(person).id)],
            "resolved": self._resolved(who, person, message.channel),
        }
        return await self._use(who, message, data)

    async def fill(self, who, message, label, text):
        stored = serializers.message_payload(self.backend, message.raw)
        press = {"custom_id": message.controls[label], "component_type": 2}
        kind = InteractionType.MESSAGE_COMPONENT
        modal = (await self.interact(who, message.channel, kind, press, stored)).modal
        boxes = []
        for box in (each["component"] for each in modal["components"]):
            value, text = text[: box["max_length"]], text[box["max_length"] :]
            filled = {"type": box["type"], "custom_id": box["custom_id"], "value": value}
            boxes.append({"type": discord.ComponentType.label.value, "component": filled})
        assert not text, "it doesn't fit"
        data = {"custom_id": modal["custom_id"], "components": boxes}
        return await self._act(who, message.channel, InteractionType.MODAL_SUBMIT, data, stored)

    def posted_files(self, channel="general"):
        return [
            (message.text, self.backend.cdn.get(each["url"]))
            for message in self.messages(channel)
            for each in message.raw.attachments
            if not _is_picture(each)
        ]

    async def challenge_from_menu(self, who, person, channel="general"):
        """Choose the bot's entry in the menu on someone's name."""
        (entry,) = (each for each in self.backend.commands[None].values() if each["type"] == 2)
        data = {key: entry[key] for key in ("id", "name", "type")}
        data["target_id"] = str(self.member(person).id)
        data["resolved"] = self._resolved(who, person, channel)
        return await self._act(who, channel, InteractionType.APPLICATION_COMMAND, data)

    def directs(self, who):
        return self.messages(self.add_direct(who))

    def shut_directs(self, who):
        path = f"/channels/{self.channel(self.add_direct(who))}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def add_private_chat(self, name, *people):
        """simcord knows only the bot's own direct messages, so this one is made to refuse it."""
        kind = ChannelType.DM if len(people) == 2 else discord.ChannelType.group.value
        chat = self.backend.create_channel(None, name, type=kind)
        chat.recipient_ids = [self.member(each).id for each in people]
        self._private_chats[name] = chat
        self.env.inject_error("*", f"/channels/{chat.id}/*", status=403, code=50001, times=None)
        return self._add_channel(name, chat.id)

    def expire_replies(self):
        for record in self.backend.interactions.values():
            record.expires_at = self.backend.now_iso()

    def messages(self, channel="general"):
        self._check_requests()
        self.channel(channel)
        return [m for m in self._everything() if m.channel == channel and not m.private_to]

    def in_threads(self):
        started = self.backend.channels.values()
        names = {self._names[each.id] for each in started if each.is_thread}
        return [m for m in self._everything() if m.channel in names and not m.private_to]

    def promote(self, who):
        self.grant(who, "manage_channels")

    def make_moderator(self, who, channel="general"):
        self.allow(who, channel, "manage_messages")

    def make_admin(self, who):
        self.grant(who, "administrator")

    async def leave_server(self, who):
        self.guild.remove_member(self.member(who))
        self._skipped += roster.REMEMBERED_FOR

    async def rejoin_server(self, who):
        self._members[who] = self.guild.add_member(self.member(who).user)

    def downloads(self, who):
        private = [each.raw for each in self._everything() if each.private_to == who]
        files = [each for m in private for each in m.attachments if not _is_picture(each)]
        return [self.backend.cdn.get(each["url"]) for each in files]

    def set_locale(self, who, locale):
        self._locales[who] = locale

    def grant(self, who, permission):
        role = self.guild.create_role(
            permission, permissions=discord.Permissions(**{permission: True})
        )
        self.backend.add_member_role(self.guild.id, self.member(who).id, role.id)

    def allow(self, who, channel, permission):
        """Give a person this in one channel only."""
        allowed = discord.Permissions(**{permission: True}).value
        overwrite = Overwrite(self.member(who).id, OverwriteType.MEMBER, allow=allowed)
        self.backend.set_overwrite(self.channel(channel), overwrite)

    def member(self, name):
        if name not in self._members:
            user = self.env.create_user(name, bot=name == self.OTHER_BOT)
            self._members[name] = self.guild.add_member(user)
            self._names[user.id] = name
        return self._members[name]

    def channel(self, name):
        """The id of a channel, thread or direct conversation."""
        if name not in self._channels:
            self._add_channel(name, self.guild.create_text_channel(name).id)
        return self._channels[name]

    def add_forum(self, name):
        return self._add_channel(name, self.guild.create_forum_channel(name).id)

    def add_thread(self, name, parent="general"):
        thread = self.backend.create_thread(self.channel(parent), name, self.guild.owner.id)
        return self._add_channel(name, thread.id)

    def add_direct(self, who):
        """Gives the name by which `who`'s conversation with the bot goes as a channel."""
        return self._add_channel(f"dm-{who}", self.member(who).user.dm_channel.id)

    def deny(self, channel, *permissions):
        """Take these from the bot in the channel, and give it back all the others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        self.backend.set_overwrite(self.channel(channel), overwrite)

    async def interact(self, who, channel, kind, data, message=None):
        """Deliver an interaction, wait for the tasks that it starts, and give simcord's record."""
        user, place = self.member(who).id, self.channel(channel)
        guild = self.backend.get_channel(place).guild_id
        assert not guild or user in self.guild.member_ids(), f"{who} has left"
        record, payload = interactions.base_payload(
            self.backend, type=kind, channel_id=place, guild_id=guild, user_id=user, data=data
        )
        payload["locale"] = self._locales.get(who, "en-US")
        payload["attachment_size_limit"] = self.largest_file
        if guild:
            payload["guild_locale"] = self.server_locale
        if chat := self._private_chats.get(channel):
            assert user in chat.recipient_ids, f"{who} is not in {channel}"
            payload["context"] = 2
            payload["authorizing_integration_owners"] = {"1": str(chat.recipient_ids[0])}
        if message:
            payload["message"] = message
            record.source_message_id = int(message["id"])
        await self.emit("INTERACTION_CREATE", payload)
        return record

    async def emit(self, event, payload):
        """Send a gateway event, and wait for the tasks that it starts."""
        earlier = asyncio.all_tasks()
        self.backend.emit(event, payload)
        if started := asyncio.all_tasks() - earlier:
            await asyncio.wait(started)
        self._check_requests()

    async def _use(self, who, message, data):
        # The message comes along as it is now, which may be without the control.
        stored = serializers.message_payload(self.backend, message.raw)
        return await self._act(
            who, message.channel, InteractionType.MESSAGE_COMPONENT, data, stored
        )

    def _named(self, person):
        """Someone who has left can still be named, but only as a user."""
        member = self.member(person)
        return member if member.id in self.guild.member_ids() else member.user

    def _resolved(self, who, person, channel):
        resolved = {}
        interactions.resolve_handle(
            self.member(who), self._named(person), resolved, channel_id=self.channel(channel)
        )
        return resolved

    async def _act(self, who, channel, kind, data, message=None):
        before = self._everything()
        record = await self.interact(who, channel, kind, data, message)
        assert record.responded, "the interaction was never acknowledged"
        own = {str(each) for each in (record.message_id, *record.followup_ids)}
        changed = [m for m in self._everything() if m not in before]
        if record.loading:
            assert record.message_id not in self.backend.messages[record.channel_id], "thinking"
        return [m for m in changed if not m.private_to or m.id in own]

    def _invocation(self, who, name, channel, options):
        root = self.backend.find_command(ROOT, None)
        leaf, nesting = interactions.walk_to_subcommand(root, name.split())
        for option in leaf["options"]:
            if option["type"] == discord.AppCommandOptionType.user.value and (
                person := options.get(option["name"])
            ):
                options[option["name"]] = self._named(person)
        given, resolved = interactions.build_options(
            self.member(who), name, leaf, options, channel_id=self.channel(channel)
        )
        nested = interactions.nest_options(root, nesting, given)
        return {"id": root["id"], "name": ROOT, "type": 1, "options": nested, "resolved": resolved}

    def _add_channel(self, name, channel):
        self._channels[name] = channel
        self._names[channel] = name
        return name

    def _everything(self):
        for user, channel in self.backend.dm_channels.items():
            self._add_channel(f"dm-{self._names[user]}", channel)
        stored = [m for channel in self.backend.messages.values() for m in channel.values()]
        own = (m for m in stored if m.author_id == self.backend.bot_user.id)
        # A thinking notice has no content, and Discord itself announces a new thread.
        shown = (m for m in own if (m.content or m.embeds) and m.type != MessageType.THREAD_CREATED)
        return [self._seen(message) for message in sorted(shown, key=lambda m: m.id)]

    def _seen(self, message):
        content = _content(message)
        pictures = [each["description"] for each in message.attachments if _is_picture(each)]
        words, board = split_board(content)
        if board and board not in self._text_boards:
            words, board = content, None  # a table
        footers = [each["footer"]["text"] for each in message.embeds if "footer" in each]
        figures = pictures + ([board] if board else [])
        assert len(figures) <= 1
        # Discord's apps count a deadline down, but a message that hasn't changed must read alike.
        now = self._read_at.setdefault((message.id, content), self.rig.service.clock())
        controls, slots = {}, []
        for item in (item for row in message.components for item in row["components"]):
            if "options" in item:
                controls |= {option["label"]: option["value"] for option in item["options"]}
                self._menus |= {
                    (str(message.id), each["value"]): item["custom_id"] for each in item["options"]
                }
            else:
                if "label" in item:
                    slots.append(item["label"])
                if not item.get("disabled"):
                    controls[item.get("label") or item["placeholder"]] = item["custom_id"]
        reader = message.interaction_metadata["user"]["id"] if message.is_ephemeral else None
        return Seen(
            id=str(message.id),
            channel=self._names[message.channel_id],
            private_to=reader and self._names[int(reader)],
            text="\n".join([read(words, self._names.__getitem__, now), *footers]),
            controls=controls,
            figure=next(iter(figures), None),
            pinged=self._pinged.get(message.id, ()),
            raw=message,
            slots=tuple(slots),
        )

    def _now(self):
        """simcord replaces the clock only in tasks that it started, and a reply outlives those."""
        return datetime.fromisoformat(self.backend.now_iso()).timestamp()

    def _roster_time(self):
        return self.rig.now + self._skipped

    def _text_of(self, scene):
        """A text board and a table are both code blocks, so note which ones are boards."""
        board = text_of(scene)
        self._text_boards.add(str(board))
        return board

    def _note_pings(self, event, payload):
        """An edit changes simcord's account of whom a message pings, so note it at once."""
        if event == "MESSAGE_CREATE":
            message = self.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            pinged = [self._names[each] for each in message.ping_user_ids]
            everyone = message.mention_everyone or message.ping_role_ids
            self._pinged[message.id] = tuple(self._members if everyone else pinged)

    def _note_threads(self, event, payload):
        """A thread that the bot starts goes as a channel, by its title."""
        if event == "THREAD_CREATE":
            self._add_channel(payload["name"], int(payload["id"]))

    def _check_requests(self):
        fresh, self._checked = self.env.http_requests[self._checked :], len(self.env.http_requests)
        for request in fresh:
            check_request(request.method, request.path, request.json)


def _content(message):
    """A page's embed as the markup of a plain message."""
    if not message.embeds:
        return message.content
    assert not message.flags & SUPPRESS_EMBEDS, "the embed is hidden"
    assert not message.content
    (embed,) = message.embeds
    parts = (embed.get("title"), embed.get("description", "").removeprefix("\n"))
    return "\n".join(filter(None, parts))


def _is_picture(attachment):
    return attachment["filename"].startswith("board.")
