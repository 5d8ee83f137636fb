"""Starts a game's thread, without asking Discord for one that it is sure to refuse."""

import discord

from adapters.discord.failures import REFUSAL_COOLDOWN, THREAD_EXISTS, delivering
from adapters.discord.markup import shortened
from adapters.discord.places import channel_id, guild_id
from bot.chat.platform import Undeliverable
from bot.retry import Cooldowns
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue

LONGEST_TITLE = 100

_NEEDED = discord.Permissions(
    create_public_threads=True, read_message_history=True, send_messages_in_threads=True
)
"""Without the last, the thread would open and its board could never be posted."""


class Threads:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._refused = Cooldowns()

    async def open(self, venue: Venue, message: str, title: str) -> str:
        """A thread has the id of the message that it hangs from."""
        channel = channel_id(venue)
        if channel in self._refused or not self._is_possible(venue):
            raise Undeliverable(Obstacle.NO_PERMISSION)
        try:
            await self._start(channel, message, shortened(title, LONGEST_TITLE))
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.NO_PERMISSION:
                self._refused.start(channel, REFUSAL_COOLDOWN)
            raise
        return message

    async def _start(self, channel: int, message: str, title: str) -> None:
        with delivering(self._client):
            try:
                # The longest that Discord allows, in minutes: an archived thread refuses edits.
                await self._client.http.start_thread_with_message(
                    channel, message, name=title, auto_archive_duration=10080
                )
            except discord.HTTPException as error:
                if error.code != THREAD_EXISTS:
                    raise

    def _is_possible(self, venue: Venue) -> bool:
        """In a server's channel, true unless the cache knows better."""
        if guild_id(venue) is None or venue.thread:
            return False
        channel = self._client.get_channel(channel_id(venue))
        if channel is None:
            return True
        if not isinstance(channel, discord.TextChannel):
            return False
        return channel.guild.me is None or channel.permissions_for(channel.guild.me) >= _NEEDED
