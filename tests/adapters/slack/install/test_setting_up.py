import asyncio
import json
from pathlib import Path

import jsonschema
import pytest

from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack import retry
from adapters.slack.failures import Failure
from adapters.slack.install.checks import check
from adapters.slack.install.credentials import wants_slack
from adapters.slack.install.manifest import manifest
from adapters.slack.platform import SlackPlatform
from bot.assembly import FEATURES
from harness.slack.api import SCOPES
from tests.conftest import ROOT
from tests.steps import resign, start_game

SCHEMA = Path(ROOT.parent, "shared", "specs", "slack-manifest.schema.json")
BOT, APP = {"slack_bot_token": "xoxb-1"}, {"slack_app_token": "xapp-1"}
SECRET, PUBLIC = {"slack_signing_secret": "abc"}, {"mancala_public_url": "https://m.invalid/bot/"}


def test_any_one_credential_asks_for_slack():
    assert all(wants_slack(Settings(**given)) for given in (BOT, APP, SECRET))
    assert not wants_slack(Settings(discord_token="abc", **PUBLIC))


@pytest.mark.parametrize(
    ("given", "named"),
    [
        (APP, "needs SLACK_BOT_TOKEN"),
        (SECRET, "needs SLACK_BOT_TOKEN"),
        (BOT, "SLACK_APP_TOKEN .* SLACK_SIGNING_SECRET"),
        ({"slack_bot_token": "xapp-1", "slack_app_token": "xoxb-1"}, "SLACK_BOT_TOKEN must"),
        (BOT | {"slack_app_token": "xoxb-1"}, "SLACK_APP_TOKEN must"),
        (BOT | {"slack_signing_secret": "xapp-1"}, "SLACK_SIGNING_SECRET holds a token"),
    ],
)
def test_missing_or_mixed_up_credentials_are_named(given, named):
    with pytest.raises(OperatorError, match=named):
        SlackPlatform(None, Settings(**given), None)


def test_there_is_a_route_only_without_socket_mode():
    def paths(given):
        return [route.path for route in SlackPlatform(None, Settings(**given), None).routes()]

    assert paths(BOT | SECRET) == ["/slack/events"]
    assert paths(BOT | SECRET | APP) == []


@pytest.mark.parametrize(
    ("setting", "token"), [("slack_bot_token", "xoxb-wrong"), ("slack_app_token", "xapp-wrong")]
)
async def test_a_refused_token_is_named_and_never_shown(make_world, setting, token):
    world = await make_world()
    settings = world.settings(**{setting: token})
    for attempt in (SlackPlatform(world.rig.chat, settings, None).run, lambda: check(settings)):
        with pytest.raises(OperatorError, match=f"refused {setting.upper()}") as raised:
            await attempt()
        assert token not in str(raised.value)
    assert len(world.take_refusals()) == 2


async def test_an_app_token_revoked_later_stops_the_adapter(world):
    world.slack.app_token = "xapp-new"
    await world.slack.drop_sockets()
    with pytest.raises(OperatorError, match="SLACK_APP_TOKEN"):
        await world.running
    assert world.take_refusals() == [("apps.connections.open", "invalid_auth")]


async def test_an_outage_at_the_start_is_waited_out(make_world, monkeypatch, caplog):
    monkeypatch.setattr(retry, "FIRST_PAUSE", 0)
    world = await make_world()
    world.slack.fail_next("auth.test", status=503)
    world.slack.hang_up_on_next("auth.test")
    world.slack.fail_next("apps.connections.open", "internal_error")
    world.slack.fail_next("socket")
    await world.connect()
    assert await world.type("alice", "help")
    assert caplog.text.count("Can't reach Slack") == 4


async def test_pauses_double_up_to_a_minute_unless_slack_asks_for_more(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    asked = [0, 0, 0, 30, 0, 0, 0, 0, 0]
    async for attempt in retry.retrying():
        with attempt:
            if asked:
                raise Failure("ratelimited", passing=True, retry_after=asked.pop(0))
    assert pauses == [0, 1, 2, 30, 8, 16, 32, 60, 60]


async def test_stopping_leaves_nothing_running(make_world):
    world = await make_world()
    await world.connect()
    async with world.slack.holding("users.info"):
        await world.slack.deliver(world.typing("alice", "help"))
        await world.disconnect()
        running = [task.get_coro().cr_code.co_filename for task in asyncio.all_tasks()]
    assert [file for file in running if file.startswith(str(ROOT / "adapters"))] == []


async def test_the_check_reports_what_it_found(make_world):
    world = await make_world()
    report = "\n".join(await check(world.settings()))
    assert "workspace Loopback" in report
    assert "Socket Mode" in report
    assert "invited" not in report
    world.slack.scopes.remove("chat:write.public")
    assert "invited" in "\n".join(await check(world.settings()))


async def test_an_app_from_the_first_manifest_still_plays_and_is_told_what_it_lacks(make_world):
    world = await make_world()
    assert "Home tab is off" not in "\n".join(await check(world.settings()))
    world.slack.scopes.remove("mpim:write")
    world.slack.has_home_tab = False
    report = "\n".join(await check(world.settings()))
    for words in ("Without mpim:write", "Home tab is off", "app_home_opened", "reinstall"):
        assert words in report
    assert world.take_refusals() == [("views.publish", "not_enabled")]
    await world.connect()
    assert "bob" in (await resign(world, "alice", await start_game(world))).text


@pytest.mark.parametrize("scope", ["channels:read", "groups:read", "im:write", "files:write"])
async def test_the_check_says_what_is_lost_without_an_optional_scope(make_world, scope):
    world = await make_world()
    world.slack.scopes.remove(scope)
    [loss] = [line for line in await check(world.settings()) if line.startswith("Without")]
    assert scope in loss


async def test_a_missing_scope_is_named(make_world):
    world = await make_world()
    world.slack.scopes.remove("users:read")
    with pytest.raises(OperatorError, match="SLACK_BOT_TOKEN lacks users:read"):
        await check(world.settings())
    with pytest.raises(OperatorError, match="SLACK_BOT_TOKEN lacks users:read"):
        await world.connect()


async def test_the_check_does_not_wait_for_slack_to_come_back(make_world):
    world = await make_world()
    world.slack.fail_next("auth.test", status=503)
    with pytest.raises(OperatorError, match="Can't reach Slack"):
        await check(world.settings())


@pytest.mark.skipif(not SCHEMA.exists(), reason="Slack's manifest schema is not at hand")
@pytest.mark.parametrize("given", [{}, SECRET | PUBLIC, PUBLIC | {"slack_client_id": "1.2"}])
def test_the_manifest_fits_slacks_schema(given):
    jsonschema.validate(manifest(Settings(**given)), json.loads(SCHEMA.read_text("utf-8")))


@pytest.mark.parametrize("given", [{}, APP | SECRET | PUBLIC])
def test_the_manifest_uses_socket_mode_and_names_every_command(given):
    made = manifest(Settings(**given))
    [command] = made["features"]["slash_commands"]
    assert made["settings"]["socket_mode_enabled"]
    assert "https://" not in json.dumps(made)
    assert command["should_escape"]
    assert command["usage_hint"].split(" | ") == list(FEATURES.commands)
    assert not made["features"]["app_home"]["messages_tab_read_only_enabled"]


def test_the_manifest_asks_for_what_the_bot_uses():
    made = manifest(Settings())
    assert set(made["oauth_config"]["scopes"]["bot"]) == SCOPES
    events = made["settings"]["event_subscriptions"]["bot_events"]
    assert events == [
        "app_home_opened",
        "member_joined_channel",
        "app_mention",
        "message.im",
        "app_uninstalled",
        "tokens_revoked",
    ]
    assert made["features"]["app_home"]["home_tab_enabled"]


def test_the_manifest_for_http_points_at_the_public_address():
    made = manifest(Settings(**SECRET, **PUBLIC))
    assert not made["settings"]["socket_mode_enabled"]
    assert made["features"]["slash_commands"][0]["url"] == "https://m.invalid/bot/slack/events"
    for kind in ("interactivity", "event_subscriptions"):
        assert made["settings"][kind]["request_url"] == "https://m.invalid/bot/slack/events"
    with pytest.raises(OperatorError, match="MANCALA_PUBLIC_URL"):
        manifest(Settings(**SECRET))
