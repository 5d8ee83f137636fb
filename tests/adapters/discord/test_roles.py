"""The role for a channel's champion."""

import discord
import pytest

from tests.rig import DAY
from tests.steps import browse, private, quick_win


@pytest.fixture
async def crown(world):
    """A plain role, under one that lets alice and the bot give it."""
    role = world.guild.create_role("Crown", permissions=discord.Permissions.none())
    giving = discord.Permissions(manage_roles=True, manage_channels=True)
    keeper = world.guild.create_role("Keeper", permissions=giving)
    for role_id, position in ((role.id, 1), (keeper.id, 9)):
        world.backend.edit_role(world.guild.id, role_id, {"position": position})
    for user in (world.member("alice").id, world.backend.bot_user.id):
        world.backend.add_member_role(world.guild.id, user, keeper.id)
    await world.env.settle()
    return role


async def name_role(world, label, who="alice"):
    settings = private(await world.command(who, "settings"), who)
    return (await browse(world, who, settings, "This channel", "Champion role", label)).text


def wearers(world, role):
    members = world.backend.get_guild(world.guild.id).members
    return {who for who in ("bob", "carol") if role.id in members[world.member(who).id].role_ids}


async def a_week_is_won_by(world, winner, loser):
    await quick_win(world, winner, loser)
    await world.rig.pass_time(8 * DAY)
    await world.rig.pass_time(60)


async def test_the_role_moves_from_one_weeks_champion_to_the_next(world, crown):
    assert "Role: Crown" in await name_role(world, "Crown")
    await a_week_is_won_by(world, "bob", "carol")
    assert wearers(world, crown) == {"bob"}
    await a_week_is_won_by(world, "carol", "bob")
    assert wearers(world, crown) == {"carol"}
    await name_role(world, "No role")
    await world.rig.pass_time(60)
    assert wearers(world, crown) == set()


@pytest.mark.usefixtures("crown")
async def test_a_role_with_any_power_is_refused(world):
    assert "permissions of its own" in await name_role(world, "Keeper")


async def test_a_role_that_gains_power_is_taken_back_and_given_to_nobody(world, crown):
    await name_role(world, "Crown")
    await a_week_is_won_by(world, "carol", "bob")
    banning = discord.Permissions(ban_members=True).value
    world.backend.edit_role(world.guild.id, crown.id, {"permissions": banning})
    await world.env.settle()
    await world.rig.pass_time(60)
    assert wearers(world, crown) == set()
    await a_week_is_won_by(world, "bob", "carol")
    assert wearers(world, crown) == set()


@pytest.mark.usefixtures("crown")
async def test_a_manager_who_could_not_give_it_is_refused(world):
    world.promote("dave")
    assert "could give people yourself" in await name_role(world, "Crown", "dave")


@pytest.mark.usefixtures("crown")
async def test_the_bot_asks_for_its_permission_only_now(world):
    guild = world.backend.get_guild(world.guild.id)
    for role in guild.members[world.backend.bot_user.id].role_ids:
        world.backend.edit_role(
            world.guild.id,
            role,
            {
                "permissions": guild.roles[role].permissions
                & ~discord.Permissions(manage_roles=True).value
            },
        )
    world.make_admin("alice")
    world.grant("alice", "manage_roles")
    assert "Manage Roles" in await name_role(world, "Crown")
