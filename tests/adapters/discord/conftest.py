import time
from types import SimpleNamespace

import pytest
import yarl
from discord.gateway import DiscordWebSocket

from harness.discord.server import LoopbackDiscord
from tests.worlds.discord import DiscordWorld


@pytest.fixture
async def world(rig):
    world = DiscordWorld(rig)
    await world.connect()
    yield world
    await world.close()


@pytest.fixture
def skip_time(monkeypatch):
    """For cooldowns in code that a test calls itself, where simcord's clock doesn't apply."""

    def skip(seconds):
        later = SimpleNamespace(monotonic=lambda: time.monotonic() + seconds)
        monkeypatch.setattr("bot.retry.time", later)

    return skip


@pytest.fixture
async def loopback(monkeypatch):
    loopback = LoopbackDiscord()
    await loopback.start()
    # If the adapter failed to replace the built-in gateway, it must not reach the real one.
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{loopback.url}/built-in"))
    yield loopback
    await loopback.stop()
