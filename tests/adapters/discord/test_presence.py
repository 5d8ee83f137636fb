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


async def join(world, **changes):
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    joined = dict(guild_create_payload(world.backend, world.backend.get_guild(world.guild.id)))
    joined.pop("unavailable", None)
    await world.emit("GUILD_CREATE", joined | changes)


async def test_a_server_is_greeted_once_in_its_system_channel(world):
    world.channel("general")
    for _ in range(2):
        await join(world, system_channel_id=str(world.channel("welcome")))
        await world.restart()
    [greeting] = world.messages("welcome")
    assert (world.messages(), greeting.pinged) == ([], ())
    [screen] = await world.press("alice", greeting, "Play a friend")
    assert (screen.private_to, "Challenge a friend" in screen.controls) == ("alice", True)


async def test_the_greeting_goes_only_where_the_bot_may_write(world):
    world.deny("welcome", "send_messages")
    world.channel("general")
    await join(world, system_channel_id=str(world.channel("welcome")))
    assert (len(world.messages("welcome")), len(world.messages())) == (0, 1)
