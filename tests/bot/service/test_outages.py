"""Nobody loses on time while they couldn't reach the bot."""

import pytest

from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle
from tests.steps import sow, start_game


class Platform:
    """Stands for what an adapter finds when it tries its platform."""

    def __init__(self, rig):
        self.rig = rig
        self.silent_since = None
        self.is_failing = False
        self.takes = 0

    async def probe(self):
        self.rig.now += self.takes
        if self.is_failing:
            raise Undeliverable(Obstacle.BUSY)
        return self.rig.now - (self.silent_since or self.rig.now)


@pytest.fixture
async def platform(terminal, rig):
    """A game there has 44 seconds left on its clock."""
    rig.chat.watch("terminal", (platform := Platform(rig)).probe)
    await sow(terminal, await start_game(terminal, clock="1m"), "AaCc")
    await rig.pass_time(16)
    return platform


async def seconds_left(rig):
    for seconds in range(200):
        if rig.query("SELECT reason FROM games") == [("out-of-time",)]:
            return seconds
        await rig.pass_time(1)
    return None


@pytest.mark.parametrize("length", [20, 500])
@pytest.mark.parametrize("trouble", [{"is_failing": True}, {"takes": 6}])
async def test_time_in_which_the_api_failed_or_crawled_is_given_back(
    platform, rig, trouble, length
):
    vars(platform).update(trouble)
    for _ in range(5):
        await rig.pass_time(length / 5)
    platform.is_failing, platform.takes = False, 0
    await rig.pass_time(0)
    assert await seconds_left(rig) == 44


@pytest.mark.parametrize("ends_in", ["a drop", "a restart"])
async def test_time_on_a_silent_link_is_given_back(platform, terminal, rig, ends_in):
    platform.silent_since = rig.now
    for _ in range(6):
        await rig.pass_time(10)
    if ends_in == "a restart":
        await terminal.restart()
    for online in (False, True):
        rig.chat.note_connection("terminal", online=online)
    platform.silent_since = None
    await rig.pass_time(0)
    assert await seconds_left(rig) == 44


async def test_a_link_that_was_only_quiet_gives_nothing_back(platform, rig):
    platform.silent_since = rig.now
    await rig.pass_time(50)
    assert rig.query("SELECT phase FROM games") == [("playing",)]
    platform.silent_since = None
    assert await seconds_left(rig) == 1


@pytest.mark.parametrize(("user", "left"), [("alice", 44 + 60), ("bob", 44)])
async def test_a_lost_request_restarts_only_its_senders_clock(platform, rig, user, left):
    rig.chat.note_failure("terminal", user)
    assert await seconds_left(rig) == left
