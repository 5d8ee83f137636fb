"""Discord's servers, channels, threads and people, as the bot's venues and accounts."""

import discord

from bot.chat.platform import Account, Kind, Rank, RankUnknown
from bot.service.people import Venue

PLATFORM = "discord"
_DIRECT = "dm-"
"""Each direct conversation is a server of its own, so nobody's games show in another's."""


def venue_of(interaction: discord.Interaction) -> Venue:
    channel = str(interaction.channel_id)
    if interaction.guild_id is None:
        return Venue(PLATFORM, _DIRECT + channel, channel)
    server = str(interaction.guild_id)
    if isinstance(interaction.channel, discord.Thread):
        return Venue(PLATFORM, server, str(interaction.channel.parent_id), channel)
    return Venue(PLATFORM, server, channel)


def account_of(user: discord.User | discord.Member, client: discord.Client) -> Account:
    kind = Kind.PERSON
    if user.bot:
        kind = Kind.THIS_BOT if user == client.user else Kind.OTHER_BOT
    return Account(str(user.id), user.display_name, kind)


def is_direct(interaction: discord.Interaction) -> bool:
    """Whether it came from the person's own conversation with the bot."""
    return interaction.guild_id is None and interaction.context.dm_channel


def is_between_two(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.DMChannel) and not is_direct(interaction)


def is_reply_only(interaction: discord.Interaction) -> bool:
    """Whether the bot's own token is known not to reach the channel."""
    if interaction.guild_id is None:
        return not is_direct(interaction)
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return not (is_member and interaction.app_permissions.view_channel)


def venue_for_greeting(guild: discord.Guild) -> Venue | None:
    """The server's system channel, or else its first open to all, if the bot may write there."""
    everyone = guild.default_role
    chats = (each for each in guild.text_channels if each.permissions_for(everyone).send_messages)
    for channel in (guild.system_channel, *chats):
        if channel and guild.me and channel.permissions_for(guild.me).send_messages:
            return Venue(PLATFORM, str(guild.id), str(channel.id))
    return None


def chosen_locale(guild: discord.Guild | None, locale: discord.Locale | None) -> str | None:
    """The server's chosen language. Only a Community has one; others report US English."""
    is_community = guild is not None and "COMMUNITY" in guild.features
    if locale is None or (locale is discord.Locale.american_english and not is_community):
        return None
    return locale.value


def rank_of(interaction: discord.Interaction) -> Rank:
    if interaction.guild_id is None:
        return Rank.MANAGER if is_direct(interaction) else Rank.MEMBER
    allowed = interaction.permissions
    if allowed.administrator or allowed.manage_channels:
        return Rank.MANAGER
    is_moderator = allowed.manage_messages or is_server_manager(interaction)
    return Rank.MODERATOR if is_moderator else Rank.MEMBER


def is_server_manager(interaction: discord.Interaction) -> bool:
    """Whether the person manages the server, by their roles or as its owner.

    `interaction.permissions` won't do: it includes one channel's overwrites, and Discord lets
    those hold any permission, even Administrator.
    """
    guild, member = interaction.client.get_guild(interaction.guild_id or 0), interaction.user
    if guild is None:
        return False
    if guild.unavailable and interaction.permissions.manage_guild:
        raise RankUnknown  # its roles haven't arrived since the bot connected, or since an outage
    # discord.py gives an administrator every permission.
    return isinstance(member, discord.Member) and member.guild_permissions.manage_guild


def is_present(client: discord.Client, server: str) -> bool:
    """Whether the bot is in that server. One that is having an outage still counts."""
    return server.startswith(_DIRECT) or client.get_guild(int(server)) is not None


def guild_id(venue: Venue) -> int | None:
    return None if venue.server.startswith(_DIRECT) else int(venue.server)


def channel_id(venue: Venue) -> int:
    """The id to post to: the thread's, or else the channel's."""
    return int(venue.thread or venue.channel)


def message_url(venue: Venue, message: str) -> str:
    return f"https://discord.com/channels/{guild_id(venue) or '@me'}/{channel_id(venue)}/{message}"
