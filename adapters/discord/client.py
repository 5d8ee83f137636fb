"""One connection to Discord, from logging in until it closes."""

import json

import discord

from adapters import certificates
from adapters.discord import commands, transport
from adapters.discord.dispatcher import Dispatcher
from adapters.discord.internals import ShardedClient
from adapters.discord.link import Link
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.places import PLATFORM, chosen_locale, is_present, venue_for_greeting
from adapters.discord.roster import Roster
from adapters.discord.sessions import Sessions
from adapters.settings import Settings
from bot.chat.chat import Chat


class MancalaClient(ShardedClient):
    def __init__(self, chat: Chat, settings: Settings) -> None:
        transport.configure(settings)
        self.sessions = Sessions()
        super().__init__(
            self.sessions.note_limit,
            connector=certificates.connector(limit=0),
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=transport.LONGEST_RATE_LIMIT,
            enable_debug_events=True,  # for `on_socket_raw_receive`
        )
        transport.limit_waiting(self)
        self._chat = chat
        self._builder = MessageBuilder()
        self._roster = Roster(self)
        self._connected: set[int] = set()
        self._left: set[int] = set()
        """Guilds that a new session no longer listed. discord.py keeps them in its cache."""
        self._link = Link(self)
        self.dispatcher = Dispatcher(chat, self._builder, self._link)
        self._closing = False

    async def setup_hook(self) -> None:
        self._builder.command_ids = await commands.sync(self)
        self._chat.connect(PLATFORM, DiscordOutlet(self, self._builder, self._roster))
        self._chat.watch(PLATFORM, self._link.probe)
        self._report_connection()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        try:
            self.sessions.note_identify(shard_id)
        except discord.DiscordException:
            await self.hang_up(shard_id)
            raise
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self._report_connection()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._report_connection()

    def _report_connection(self) -> None:
        """Tell the bot whether every shard is up. If not, clocks stop, so nobody loses on time."""
        online = len(self._connected) >= (self.shard_count or 1) and not self._closing
        self.sessions.note_connection(online=online)
        self._chat.note_connection(PLATFORM, online=online)

    async def on_socket_raw_receive(self, frame: str) -> None:
        self._link.note_heartbeats()
        if '"READY"' in frame and (event := json.loads(frame)).get("t") == "READY":
            shard, listed = event["d"]["shard"][0], {int(g["id"]) for g in event["d"]["guilds"]}
            self._left |= {guild.id for guild in self.guilds if guild.shard_id == shard}
            self._left -= listed
            await self._report_presence()

    async def on_ready(self) -> None:
        await self._report_presence()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._left.discard(guild.id)
        await self._report_presence()
        if venue := venue_for_greeting(guild):
            await self._chat.greet(venue, chosen_locale(guild, guild.preferred_locale))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that a server has removed the bot. An outage comes as another event."""
        self.dispatcher.track_current_task()
        await self._chat.removed_from(PLATFORM, str(guild.id))

    async def _report_presence(self) -> None:
        # Until every shard is ready, the guilds of the others would seem to be gone.
        if self.is_ready():
            self.dispatcher.track_current_task()
            left = set(map(str, self._left))
            await self._chat.present_in(
                PLATFORM, lambda server: server not in left and is_present(self, server)
            )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id is not None:
            self._roster.note_present(interaction.guild_id, str(interaction.user.id))
        match interaction.type:
            case discord.InteractionType.application_command:
                await self.dispatcher.command(interaction)
            case discord.InteractionType.autocomplete:
                await self.dispatcher.suggest(interaction)
            case discord.InteractionType.component | discord.InteractionType.modal_submit:
                await self.dispatcher.press(interaction)

    async def close(self) -> None:
        self._closing = True
        self._report_connection()
        await self.dispatcher.close()
        await self._roster.close()
        await super().close()
