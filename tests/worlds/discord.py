"""Discord as its users see it: the real adapter and real discord.py, under simcord.

Interactions are put together from simcord's parts rather than sent by its actors. An actor waits
for the whole bot to fall idle, acts alone, and refuses to press a button that has since gone.
"""

import asyncio

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import InteractionType, MessageType, OverwriteType

from adapters.discord.client import MancalaClient
from adapters.settings import Settings
from bot.chat.parsing.command import ROOT
from tests.worlds.discord_limits import check_request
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
        self._locales = {}
        self._checked = 0
        self.server_locale = "en-US"
        self.largest_file = 10 << 20

    async def connect(self):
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
        # The message comes along as it is now, which may be without the control.
        stored = serializers.message_payload(self.backend, message.raw)
        return await self._act(
            who, message.channel, InteractionType.MESSAGE_COMPONENT, data, stored
        )

    def messages(self, channel="general"):
        self._check_requests()
        self.channel(channel)
        return [m for m in self._everything() if m.channel == channel and not m.private_to]

    def promote(self, who):
        self.grant(who, "manage_channels")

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
        record, payload = interactions.base_payload(
            self.backend, type=kind, channel_id=place, guild_id=guild, user_id=user, data=data
        )
        payload["locale"] = self._locales.get(who, "en-US")
        payload["attachment_size_limit"] = self.largest_file
        if guild:
            payload["guild_locale"] = self.server_locale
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
        leaf, nesting = interactions.walk_to_subcommand(root, [name])
        for option in leaf["options"]:
            if option["type"] == discord.AppCommandOptionType.user.value and (
                person := options.get(option["name"])
            ):
                options[option["name"]] = self.member(person)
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
        stored = [m for channel in self.backend.messages.values() for m in channel.values()]
        own = (m for m in stored if m.author_id == self.backend.bot_user.id)
        # A thinking notice has no content, and Discord itself announces a new thread.
        shown = (m for m in own if m.content and m.type != MessageType.THREAD_CREATED)
        return [self._seen(message) for message in sorted(shown, key=lambda m: m.id)]

    def _seen(self, message):
        words, board = split_board(message.content)
        pictures = [each["description"] for each in message.attachments if _is_picture(each)]
        figures = pictures + ([board] if board else [])
        assert len(figures) <= 1
        controls = {}
        for item in (item for row in message.components for item in row["components"]):
            if "options" in item:
                controls |= {option["label"]: option["value"] for option in item["options"]}
                self._menus |= {
                    (str(message.id), each["value"]): item["custom_id"] for each in item["options"]
                }
            elif not item.get("disabled"):
                controls[item["label"]] = item["custom_id"]
        reader = message.interaction_metadata["user"]["id"] if message.is_ephemeral else None
        return Seen(
            id=str(message.id),
            channel=self._names[message.channel_id],
            private_to=reader and self._names[int(reader)],
            text=read(words, self._names.__getitem__),
            controls=controls,
            figure=next(iter(figures), None),
            pinged=self._pinged.get(message.id, ()),
            raw=message,
        )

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


def _is_picture(attachment):
    return attachment["content_type"] == "image/png"
