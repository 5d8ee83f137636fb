import pytest

from tests.worlds.slack import SlackWorld


@pytest.fixture
async def make_world(rig):
    """Slack is up in each world that this makes, and the adapter is not yet."""
    worlds = []

    async def make(**options):
        worlds.append(SlackWorld(rig, **options))
        await worlds[-1].start_slack()
        return worlds[-1]

    yield make
    for world in worlds:
        await world.close()


@pytest.fixture
async def world(make_world):
    world = await make_world()
    await world.connect()
    return world


@pytest.fixture(params=["socket", "http"])
async def either(request, make_world):
    world = await make_world(http=request.param == "http")
    await world.connect()
    return world


@pytest.fixture
async def board(world):
    """Alice is to move against Bob."""
    [offer] = await world.type("alice", f"challenge {world.mention('bob')} south")
    [board] = await world.press("bob", offer, "Accept")
    return board
