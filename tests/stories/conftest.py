import pytest

from tests.worlds.discord import DiscordWorld
from tests.worlds.slack import SlackWorld
from tests.worlds.terminal import TerminalWorld

WORLDS = {"discord": DiscordWorld, "slack": SlackWorld, "terminal": TerminalWorld}


@pytest.fixture(params=WORLDS)
async def world(request, rig):
    """Every story in this folder is played on every platform."""
    world = WORLDS[request.param](rig)
    await world.connect()
    yield world
    await world.close()
