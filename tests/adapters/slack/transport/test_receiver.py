import asyncio
import logging
import os
import time

import aiohttp
import pytest

from harness.slack.payloads import form_of
from harness.slack.server import APP_TOKEN, BOT_TOKEN, signed


async def test_nothing_is_asked_of_slack_before_the_acknowledgement(either):
    either.slack.calls.clear()
    delivery = either.typing("alice", "play")
    async with either.slack.holding("users.info"), either.slack.holding("auth.test"):
        await either.until(either.slack.deliver(delivery))
    await either.finished(delivery)
    methods = [call.method for call in either.slack.calls]
    # Over HTTP the server can only note when it got round to reading the answer.
    assert methods[0] == "ack" or either.http
    assert sorted(methods) == ["ack", "chat.postMessage", "users.info"]


async def test_a_slow_search_holds_up_no_acknowledgement_and_no_one_else(either, monkeypatch):
    searching, may_move = asyncio.Event(), asyncio.Event()

    async def choose(*_search):
        searching.set()
        await may_move.wait()
        return "a"

    monkeypatch.setattr(either.rig.pool, "choose", choose)
    [board] = await either.type("alice", "play hard")
    press = either.pressing("alice", board, "A 4")
    await either.until(either.slack.deliver(press))
    await either.until(searching.wait())
    assert any(seen.private_to == "bob" for seen in await either.type("bob", "help"))
    may_move.set()
    await either.finished(press)
    assert "alice to move" in either.latest(board).text


async def test_a_button_that_the_bot_never_made_is_explained(world, board):
    press = world.slack.press(world.workspace.user("alice"), board.raw, "something-else")
    [answer] = await world.deliver(press)
    assert "I don't know that button" in answer.text


@pytest.mark.parametrize(
    "payload",
    [
        {"type": "event_callback", "team_id": "T1", "event": {"type": "app_home_opened"}},
        {"type": "block_actions", "actions": [{"action_id": "x"}]},
        {"command": "/mancala"},
    ],
)
async def test_what_the_bot_has_no_use_for_is_acknowledged_all_the_same(world, payload):
    assert await world.until(world.slack.send_envelope("events_api", payload)) is None


async def test_a_dropped_socket_is_replaced(world):
    earlier = list(world.slack.sockets)
    await world.slack.drop_sockets()
    await world.until(world.slack.connected(besides=earlier))
    assert await world.type("alice", "help")


async def test_both_sockets_serve_while_slack_replaces_one(world):
    [old] = world.slack.sockets
    await world.slack.announce_refresh()
    await world.until(world.slack.connected(besides=[old]))
    assert await world.deliver(world.typing("alice", "help"), old)
    assert await world.type("alice", "help")


@pytest.fixture
async def http(make_world):
    world = await make_world(http=True)
    await world.connect()
    return world


async def status_of(world, body, headers):
    async with (
        aiohttp.ClientSession() as session,
        session.post(world.slack.request_url, data=body, headers=headers) as response,
    ):
        return response.status


async def test_only_a_freshly_signed_request_is_served(http):
    body = form_of(http.typing("mallory", "play"))
    for headers in (
        {},
        signed(body, secret="another"),
        signed(body + b"&"),
        signed(body, timestamp=int(time.time()) - 3600),
        signed(body, timestamp=10**400),
    ):
        assert await status_of(http, body, headers) == 401
    assert await status_of(http, b"\xff", signed(b"\xff")) == 401
    assert await status_of(http, body + b"&ssl_check=1", {}) == 200
    [board] = await http.type("alice", "play")
    assert "game #1" in board.text
    assert http.messages() == [board]


async def test_a_signed_body_that_cannot_be_read_is_refused(http):
    for body in (b"payload={", b"payload=[]"):
        assert await status_of(http, body, signed(body)) == 400


async def test_a_request_that_beats_the_token_check_waits_for_it(make_world):
    world = await make_world(http=True)
    delivery = world.typing("alice", "play")
    async with world.slack.holding("auth.test"):
        await world.launch()
        await world.until(world.slack.deliver(delivery))
    await world.finished(delivery)
    assert len(world.messages()) == 1


async def test_bolt_takes_nothing_from_the_environment(make_world, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("CLIENT_ID", "CLIENT_SECRET", "BOT_TOKEN", "SIGNING_SECRET"):
        monkeypatch.setenv(f"SLACK_{name}", "stray")
    world = await make_world(http=True)
    await world.connect()
    assert await world.type("alice", "play")
    assert caplog.records == []
    assert not (tmp_path / ".bolt-app-installation").exists()
    assert os.environ["SLACK_CLIENT_ID"] == "stray"


async def test_even_a_debug_log_holds_no_token_and_no_response_url(make_world, caplog):
    caplog.set_level(logging.DEBUG)
    world = await make_world()
    await world.connect()
    world.slack.hang_up_on_next("response_url")
    await world.type("alice", "help")
    for secret in (BOT_TOKEN, APP_TOKEN, "/respond/", "/socket/"):
        assert secret not in caplog.text
