import asyncio
from unittest.mock import patch

import aiohttp
import pytest

from adapters.slack import retry
from adapters.slack.api import open_api
from adapters.slack.transport import receiver
from harness.faults.waiting import until
from harness.slack.server import APP_TOKEN
from harness.slack.workspace import TEAM

OPEN = "apps.connections.open"


def is_online(world):
    return world.rig.chat.scheduler.is_online("slack")


async def finish_and_stop(world):
    with patch.object(receiver, "GRACE", None):
        await world.disconnect()


async def test_a_command_delivered_again_is_acknowledged_but_starts_one_game(either):
    command = either.typing("alice", "play")
    await either.until(asyncio.gather(*(either.slack.deliver(command) for _ in range(2))))
    await either.finished(command)
    await either.until(either.slack.deliver(command))
    await finish_and_stop(either)
    assert len(either.workspace.messages) == 1


async def test_a_press_delivered_again_is_not_refused_as_stale(either):
    [board] = await either.type("alice", "play easy")
    press = either.pressing("alice", board, "C 4")
    [after] = await either.deliver(press)
    await either.until(either.slack.deliver(press))
    await finish_and_stop(either)
    assert list(map(either.seen, either.workspace.messages.values())) == [after]


async def test_slack_is_offline_until_the_first_socket_opens(make_world):
    world = await make_world()
    async with world.slack.holding(OPEN):
        await world.launch()
        await world.until(world.chat.connected.wait())
        assert not is_online(world)
    await world.until(world.chat.becomes(online=True))


async def test_a_dropped_socket_is_an_outage_until_the_next_opens(world):
    async with world.slack.holding(OPEN):
        await world.slack.drop_sockets()
        await world.until(world.chat.becomes(online=False))
        assert not is_online(world)
    await world.until(world.chat.becomes(online=True))
    assert is_online(world)


async def test_a_refresh_is_no_outage_even_if_the_old_socket_closes_first(world):
    earlier = list(world.slack.sockets)
    async with world.slack.holding(OPEN):
        await world.slack.announce_refresh()
        await world.slack.drop_sockets()
    await world.until(world.slack.connected(besides=earlier))
    await world.type("alice", "help")
    assert world.chat.online == [False, True]


async def test_a_second_copy_of_the_bot_is_warned_of_but_a_refresh_is_not(world, caplog):
    earlier = list(world.slack.sockets)
    await world.slack.announce_refresh()
    await world.until(world.slack.connected(besides=earlier))
    await world.type("alice", "help")
    assert "another copy" not in caplog.text
    async with open_api(world.slack.api_url) as api, await api.socket(APP_TOKEN):
        await world.slack.sockets[-2].send_json({"type": "disconnect", "reason": "warning"})
        await until(lambda: "another copy" in caplog.text, "the bot warns")


async def test_the_reason_for_a_disconnection_is_logged_with_its_cure(world, caplog):
    earlier = list(world.slack.sockets)
    await earlier[0].send_json({"type": "disconnect", "reason": "link_disabled"})
    await world.until(world.slack.connected(besides=earlier))
    assert "(link_disabled); turn Socket Mode on" in caplog.text


async def test_a_refresh_that_fails_is_an_outage(world, monkeypatch):
    monkeypatch.setattr(retry, "FIRST_PAUSE", 3600)
    world.slack.fail_next(OPEN, status=503)
    await world.slack.announce_refresh()
    await world.slack.drop_sockets()
    await world.until(world.chat.becomes(online=False))


async def test_a_revoked_token_stays_offline_whatever_the_socket_does(world):
    await world.until(world.slack.send_event({"type": "app_uninstalled"}))
    await world.until(world.chat.removed.wait())
    earlier = list(world.slack.sockets)
    await world.slack.drop_sockets()
    await world.until(world.slack.connected(besides=earlier))
    await world.until(world.slack.deliver(world.typing("alice", "help")))
    assert world.chat.online == [False, True, False]


@pytest.mark.parametrize("error", ["token_revoked", "account_inactive"])
async def test_an_error_can_bring_the_news_of_a_revocation(either, error):
    either.slack.fail_next("chat.postMessage", error)
    await either.type("alice", "play")
    assert not is_online(either)
    assert await either.rig.service.people.servers("slack") == {TEAM: False}


async def test_an_acknowledged_command_is_finished_when_the_adapter_stops(make_world):
    world = await make_world(http=True)
    await world.connect()
    with patch.object(receiver, "GRACE", None):
        async with world.slack.holding("users.info"):
            await world.slack.deliver(world.typing("alice", "play"))
            world.running.cancel()
            with pytest.raises(aiohttp.ClientResponseError, match="503"):
                await world.slack.deliver(world.typing("bob", "play"))
        await asyncio.wait([world.running])
    [board] = world.messages()
    assert "alice" in board.text
