import pytest

from tests.worlds.discord import DiscordWorld


@pytest.fixture
async def world(rig):
    world = DiscordWorld(rig)
    await world.connect()
    yield world
    await world.close()
