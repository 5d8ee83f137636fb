"""Nobody loses on time while they couldn't reach the bot."""

import pytest

from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle
from tests.rig import DAY, HOUR, MINUTE
from tests.steps import sow, start_game


class Platform:
    """Stands for what an adapter finds when it tries its platform."""

    def __init__(self, rig):
        self.rig = rig
        self.silent_since = None
        self.error = None
        self.takes = 0

    async def probe(self):
        self.rig.now += self.takes
        if self.error:
            raise self.error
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
@pytest.mark.parametrize(
    "trouble", [{"error": Undeliverable(Obstacle.BUSY)}, {"error": KeyError("id")}, {"takes": 6}]
)
async def test_time_in_which_the_api_failed_or_crawled_is_given_back(
    platform, rig, logged_errors, trouble, length
):
    vars(platform).update(trouble)
    for _ in range(5):
        await rig.pass_time(length / 5)
    platform.error, platform.takes = None, 0
    await rig.pass_time(0)
    assert await seconds_left(rig) == 44
    assert len(logged_errors()) == isinstance(trouble.get("error"), KeyError)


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
async def test_a_request_lost_in_the_last_minute_gives_its_sender_another(
    platform, rig, user, left
):
    rig.chat.note_failure("terminal", user)
    assert await seconds_left(rig) == left


async def test_a_lost_request_adds_nothing_to_a_clock_with_days_left(terminal, rig):
    await sow(terminal, await start_game(terminal, clock="3d"), "AaCc")
    await rig.pass_time(HOUR)
    rig.chat.note_failure("terminal", "alice")
    await rig.pass_time(3 * DAY - HOUR)
    assert rig.query("SELECT reason FROM games") == [("out-of-time",)]


def hide_boards(terminal, patch, wait):
    async def refuse(*_arguments):
        raise Undeliverable(Obstacle.BUSY, wait)

    for method in ("post", "edit"):
        patch.setattr(terminal.terminal.transcript, method, refuse)


@pytest.mark.parametrize("failures", [1, 3])
async def test_a_late_board_gives_back_its_delay_in_its_own_game(
    terminal, rig, monkeypatch, failures
):
    await sow(terminal, await start_game(terminal, clock="3d"), "AaC")
    await sow(
        terminal, await start_game(terminal, north="carol", clock="3d"), "AaCc", north="carol"
    )
    with monkeypatch.context() as patch:
        hide_boards(terminal, patch, wait=5 * MINUTE)
        await terminal.type("bob: c")
        for _ in range(failures - 1):
            await rig.pass_time(5 * MINUTE)
    await rig.pass_time(5 * MINUTE)
    await terminal.restart()
    await rig.pass_time(3 * DAY - 1)
    assert rig.query("SELECT reason FROM games") == [(None,), ("out-of-time",)]
    await rig.pass_time(1)
    assert rig.query("SELECT reason FROM games") == [("out-of-time",)] * 2


@pytest.mark.parametrize(("had", "left"), [(100, 100), (5, 60)])
async def test_a_board_that_is_late_in_mid_turn_leaves_what_was_left_or_a_minute(
    terminal, rig, monkeypatch, had, left
):
    await sow(terminal, await start_game(terminal, clock="3d"), "AaCc")
    await rig.pass_time(3 * DAY - had)
    with monkeypatch.context() as patch:
        hide_boards(terminal, patch, wait=30)
        await terminal.type("bob: draw")
    await rig.pass_time(30)
    assert await seconds_left(rig) == left
