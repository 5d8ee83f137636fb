"""Posts, edits and deletes with the bot's own token, which outlives any interaction's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from http import HTTPStatus

import aiohttp
import discord

from adapters.discord import roles
from adapters.discord.failures import (
    DMS_SHUT,
    MISSING_ACCESS,
    REFUSAL_COOLDOWN,
    THREAD_EXISTS,
    code_of,
    delivering,
)
from adapters.discord.forums import start_post
from adapters.discord.internals import start_thread
from adapters.discord.markup import shortened
from adapters.discord.messages import MessageBuilder, Payload, mentions_in
from adapters.discord.places import channel_id, guild_id
from adapters.discord.roster import Roster
from bot.chat.platform import RoleFault, Undeliverable
from bot.chat.screen import Screen
from bot.retry import Cooldowns
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue

LONGEST_TITLE = 100
SHUT_DMS_COOLDOWN = 3600.0
"""Seconds before someone who refused a direct message is tried again."""
LONGEST_THREAD_WAIT = 2.0
"""Seconds of a rate limit that a new game waits for its thread. Its clock is running."""

_EVERYTHING = discord.Permissions.all()
_NEEDED = discord.Permissions(
    create_public_threads=True, read_message_history=True, send_messages_in_threads=True
)
"""Without the last, the thread would open and its board could never be posted."""


class DiscordOutlet:
    def __init__(self, client: discord.Client, builder: MessageBuilder, roster: Roster) -> None:
        self._client = client
        self._builder = builder
        self._roster = roster
        self._threads = Threads(client)
        self._shut_dms = Cooldowns()

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        allowed = self._allowed(venue)
        if not (allowed.send_messages_in_threads if venue.thread else allowed.send_messages):
            allowed = discord.Permissions.none()  # one refusal will do: no picture is to blame
        try:
            if forum := self._forum(venue):
                return await start_post(self._client, self._builder, forum, screen, allowed)
            return await self._post(self._channel(venue), screen, key, allowed)
        except Undeliverable as failure:
            if code_of(failure) in {MISSING_ACCESS, *DMS_SHUT}:
                # An interaction's token may still reach it.
                raise Undeliverable(Obstacle.NOT_INVITED) from failure
            if failure.obstacle is Obstacle.MESSAGE_GONE:
                # An archived thread that this bot may not reopen.
                raise Undeliverable(Obstacle.NO_PERMISSION) from failure
            raise

    async def post_direct(self, venue: Venue, user: str, screen: Screen, key: str) -> str:
        if user in self._shut_dms:
            raise Undeliverable(Obstacle.NO_PERMISSION)
        try:
            with delivering(self._client):
                channel = await self._client.create_dm(discord.Object(user))
            return await self._post(channel, screen, key, _EVERYTHING)
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.NO_PERMISSION:
                self._shut_dms.start(user, SHUT_DMS_COOLDOWN)
            raise

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None:
        """Rewrite a message. It gets no embed, as it may be one that hides them."""

        async def send(payload: Payload) -> None:
            with delivering(self._client):
                old = self._message(venue, message)
                await old.edit(**payload.as_edit())

        may_attach = self._allowed(venue).attach_files
        await self._builder.deliver(screen, send, channel_id(venue), may_attach)

    async def delete(self, venue: Venue, message: str) -> None:
        """Delete a message, unless it heads a thread, which has the same id."""
        if self._client.get_channel(int(message)):
            raise Undeliverable(Obstacle.REJECTED)
        with delivering(self._client):
            await self._message(venue, message).delete()

    async def open_thread(self, venue: Venue, message: str, title: str) -> str:
        return await self._threads.open(venue, message, title)

    async def have_left(self, venue: Venue, users: Sequence[str]) -> set[str]:
        guild = guild_id(venue)
        return set() if guild is None else await self._roster.have_left(guild, users)

    def roles(self, venue: Venue) -> dict[str, str]:
        guild = self._client.get_guild(guild_id(venue) or 0)
        return roles.roles_in(guild) if guild else {}

    async def role_fault(self, venue: Venue, role: str, manager: str | None) -> RoleFault | None:
        return await roles.role_fault(self._client, self._guild(venue), role, manager)

    async def set_role(self, venue: Venue, user: str, role: str, *, held: bool) -> None:
        await roles.set_role(self._client, self._guild(venue), user, role, held=held)

    def _guild(self, venue: Venue) -> discord.Guild:
        guild = self._client.get_guild(guild_id(venue) or 0)
        if guild is None or guild.unavailable:
            raise Undeliverable(Obstacle.BUSY)
        return guild

    async def _post(
        self,
        channel: discord.PartialMessageable | discord.DMChannel,
        screen: Screen,
        key: str,
        allowed: discord.Permissions,
    ) -> str:
        async def send(payload: Payload) -> discord.Message:
            with delivering(self._client):
                return await channel.send(
                    payload.content,
                    embeds=payload.embeds,
                    files=payload.files,
                    view=payload.view,
                    nonce=key,  # discord.py adds `enforce_nonce`
                    allowed_mentions=mentions_in(screen),
                    suppress_embeds=not payload.embeds,
                )

        message = await self._builder.deliver(
            screen, send, channel.id, allowed.attach_files, allowed.embed_links
        )
        return str(message.id)

    def _channel(self, venue: Venue) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id(venue), guild_id=guild_id(venue))

    def _forum(self, venue: Venue) -> discord.ForumChannel | None:
        """The forum, if the venue is one itself and not one of its posts."""
        channel = self._client.get_channel(channel_id(venue))
        return channel if isinstance(channel, discord.ForumChannel) else None

    def _message(self, venue: Venue, message: str) -> discord.PartialMessage:
        if self._forum(venue):
            venue = replace(venue, thread=message)  # the post that the message began
        return self._channel(venue).get_partial_message(int(message))

    def _allowed(self, venue: Venue) -> discord.Permissions:
        """The bot's permissions there, or all if they aren't cached. A thread has its parent's."""
        channel = self._client.get_channel(int(venue.channel))
        if not isinstance(channel, discord.abc.GuildChannel) or channel.guild.me is None:
            return _EVERYTHING
        # A subclass would deny files to a bot that may write only in the channel's threads.
        return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)


class Threads:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._refused = Cooldowns()

    async def open(self, venue: Venue, message: str, title: str) -> str:
        """Start a thread from a message and return its id, which is the message's."""
        channel = channel_id(venue)
        if channel in self._refused or not self._is_possible(venue):
            raise Undeliverable(Obstacle.NO_PERMISSION)
        try:
            await self._start(channel, message, shortened(title, LONGEST_TITLE))
        except Undeliverable as failure:
            if failure.retry_after > LONGEST_THREAD_WAIT:
                self._refused.start(channel, failure.retry_after)
                # The bot would wait out `BUSY`, with no board on show.
                raise Undeliverable(Obstacle.NO_PERMISSION) from failure
            if failure.obstacle is Obstacle.NO_PERMISSION:
                self._refused.start(channel, REFUSAL_COOLDOWN)
            raise
        return message

    async def _start(self, channel: int, message: str, title: str) -> None:
        # The longest that Discord allows, in minutes: an archived thread refuses edits.
        body = {"name": title, "auto_archive_duration": 10080}
        with delivering(self._client):
            try:
                await start_thread(
                    self._client, channel, message, body, partial(self._note_limit, channel)
                )
            except discord.HTTPException as error:
                if error.code != THREAD_EXISTS:
                    raise

    async def _note_limit(self, channel: int, response: aiohttp.ClientResponse) -> None:
        """Note the rate limit in an answer, and raise rather than wait long for it."""
        headers = response.headers
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            if (wait := _seconds(headers.get("Retry-After"))) > LONGEST_THREAD_WAIT:
                response.release()
                raise discord.RateLimited(wait)
        elif headers.get("X-RateLimit-Remaining") == "0":
            wait = _seconds(headers.get("X-RateLimit-Reset-After"))
            self._refused.start(channel, wait - LONGEST_THREAD_WAIT)

    def _is_possible(self, venue: Venue) -> bool:
        """Whether a thread can be started there. In a server, true unless the cache says not."""
        if guild_id(venue) is None or venue.thread:
            return False
        channel = self._client.get_channel(channel_id(venue))
        if channel is None:
            return True
        if not isinstance(channel, discord.TextChannel):
            return False
        return channel.guild.me is None or channel.permissions_for(channel.guild.me) >= _NEEDED


def _seconds(header: str | None) -> float:
    try:
        return float(header or 0)
    except ValueError:
        return 0.0
