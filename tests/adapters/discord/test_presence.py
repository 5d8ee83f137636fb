import pytest
from simcord.backend.serializers import guild_create_payload


@pytest.fixture
async def guild(world):
    """A guild in which the bot has been used."""
    await world.command("alice", "help")
    return str(world.guild.id)


async def servers(world):
    return await world.rig.service.people.servers("discord")


async def test_a_removal_is_noted_and_so_is_a_new_invitation(world, guild):
    await world.emit("GUILD_DELETE", {"id": guild})
    assert await servers(world) == {guild: False}
    joined = dict(guild_create_payload(world.backend, world.backend.get_guild(world.guild.id)))
    joined.pop("unavailable", None)
    await world.emit("GUILD_CREATE", joined)
    assert await servers(world) == {guild: True}


async def test_an_outage_is_no_removal(world, guild):
    await world.emit("GUILD_DELETE", {"id": guild, "unavailable": True})
    await world.client.on_ready()
    assert await servers(world) == {guild: True}


async def test_a_removal_while_the_bot_was_down_is_noticed_and_spares_direct_messages(world, guild):
    direct = world.add_direct("alice")
    await world.command("alice", "help", direct)
    await world.disconnect()
    world.backend.remove_guild(world.guild.id)
    await world.connect()
    assert await servers(world) == {guild: False, f"dm-{world.channel(direct)}": True}


async def test_an_invitation_while_the_bot_was_down_is_noticed(world, guild):
    await world.emit("GUILD_DELETE", {"id": guild})
    await world.restart()
    assert await servers(world) == {guild: True}
