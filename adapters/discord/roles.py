"""Gives and takes the champion's role, which must be no more than a name and a colour."""

from contextlib import suppress

import discord

from adapters.discord.failures import delivering
from bot.chat.platform import RoleFault

REASON = "The channel's mancala champion changed."


def roles_in(guild: discord.Guild) -> dict[str, str]:
    return {str(r.id): r.name for r in guild.roles if not (r.is_default() or r.managed)}


async def role_fault(
    client: discord.Client, guild: discord.Guild, role_id: str, manager: str | None
) -> RoleFault | None:
    role = guild.get_role(int(role_id)) if role_id in roles_in(guild) else None
    if role is None:
        return RoleFault.GONE
    has_overwrites = any(not each.overwrites_for(role).is_empty() for each in guild.channels)
    if has_overwrites or not role.permissions.is_subset(guild.default_role.permissions):
        return RoleFault.HAS_POWER
    if manager:
        with delivering(client):
            member = await guild.fetch_member(int(manager))
        may_give = member.guild_permissions.manage_roles and member.top_role > role
        if not (may_give or member.id == guild.owner_id):
            return RoleFault.BEYOND_THE_MANAGER
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NOT_PERMITTED
    return None if guild.me.top_role > role else RoleFault.ABOVE_THE_BOT


async def set_role(
    client: discord.Client, guild: discord.Guild, user: str, role_id: str, *, held: bool
) -> None:
    with delivering(client), suppress(discord.NotFound):
        member = await guild.fetch_member(int(user))
        change = member.add_roles if held else member.remove_roles
        await change(discord.Object(role_id), reason=REASON)
