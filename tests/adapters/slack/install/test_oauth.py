import asyncio
import json
import logging
from unittest.mock import patch

import pytest

from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.install import oauth
from adapters.slack.install.checks import check
from adapters.slack.install.credentials import wants_slack
from adapters.slack.install.installations import RECHECK_AFTER
from adapters.slack.install.manifest import OPTIONAL_SCOPES, manifest
from adapters.slack.platform import SlackPlatform
from adapters.slack.transport import receiver
from bot.service.platform_store import PlatformStore
from harness.slack.blocks import read
from harness.slack.oauth import CLIENT_SECRET
from storage.errors import StorageError
from tests.worlds.slack import PUBLIC_URL

UNINSTALLED = {"type": "app_uninstalled"}
EXCHANGE = "oauth.v2.access"
COMPLETE = {
    "slack_client_id": "1.2",
    "slack_client_secret": "abc",
    "slack_app_token": "xapp-1",
    "mancala_public_url": "https://m.invalid/bot",
}


@pytest.fixture
async def world(make_world):
    world = await make_world(oauth=True)
    await world.connect()
    return world


@pytest.fixture(params=["socket", "http"])
async def either(request, make_world):
    world = await make_world(oauth=True, http=request.param == "http")
    await world.connect()
    return world


async def join(world, *enterprise, **options):
    """People act in the new workspace from here on."""
    world.workspace = world.slack.add_workspace(*enterprise, **options)
    await world.install(world.workspace)
    return world.workspace


async def kept(world, kind="installation"):
    return set(await world.rig.chat.platform_store("slack", kind).oldest(100))


async def servers(world):
    return await world.rig.service.people.servers("slack")


async def settle(world):
    """Let the bot finish all that it has acknowledged."""
    with patch.object(receiver, "GRACE", None):
        await world.disconnect()
    await world.connect()


async def test_each_workspace_plays_with_its_own_token_even_after_a_restart(either):
    homes = [await join(either), await join(either)]
    await either.restart()
    for either.workspace in homes:
        await either.type("alice", "play easy")
        _, receipt = await either.type("alice", "move c")
        [board] = either.messages()
        assert read(receipt.raw.blocks, str).links[0].startswith("https://loopback.invalid/")
        assert await either.press("alice", board, "A 4")
    assert await servers(either) == {home.team: True for home in homes}


@pytest.mark.parametrize(("org_wide", "server"), [(True, "E0GRID"), (False, "T1LOOPBACK")])
async def test_enterprise_grid_installs_for_a_workspace_or_for_all(either, org_wide, server):
    home = await join(either, "E0GRID", org_wide=org_wide)
    [board] = await either.type("alice", "play easy")
    [after] = await either.press("alice", board, "C 4")
    assert after.id == board.id
    grant = {"enterprise_id": "E0GRID", "is_enterprise_install": org_wide}
    await either.until(either.slack.send_event(UNINSTALLED, home.team, authorizations=[grant]))
    await settle(either)
    assert await servers(either) == {server: False}


async def test_an_installation_may_span_a_restart(world):
    way_back = await world.consent(world.workspace)
    await world.restart()
    assert (await world.browse(*way_back)).status == 200


async def test_a_state_is_good_once_in_one_browser_for_ten_minutes(world):
    url, cookie = await world.consent(world.workspace)
    late = await world.consent(world.workspace)
    assert (await world.browse(url)).status == 400
    assert (await world.browse(url, late[1])).status == 400
    made_up = f"{PUBLIC_URL}/slack/oauth_redirect?code=1&state=x", "slack-app-oauth-state=x"
    assert (await world.browse(*made_up)).status == 401
    assert (await world.browse(url, cookie)).status == 200
    assert (await world.browse(url, cookie)).status == 401
    world.rig.now += oauth.LIFETIME
    assert (await world.browse(*late)).status == 401
    assert len(world.slack.calls_to(EXCHANGE)) == 1


async def test_unfinished_installations_are_bounded_and_swept(world, monkeypatch):
    monkeypatch.setattr(oauth, "MOST_OPEN", 2)
    visits = await asyncio.gather(*(world.browse(f"{PUBLIC_URL}/slack/install") for _ in range(3)))
    assert sorted(visit.status for visit in visits) == [302, 302, 429]
    world.rig.now += oauth.LIFETIME
    await world.platform.clean_up()
    assert await kept(world, "oauth state") == set()


async def test_a_failed_exchange_installs_nothing_and_no_secret_is_logged(world, caplog):
    caplog.set_level(logging.WARNING, "aiosqlite")  # as in `serve`; below that it prints every row
    caplog.set_level(logging.DEBUG)
    world.slack.fail_next(EXCHANGE, "bad_client_secret")
    world.slack.hang_up_on_next(EXCHANGE)
    for _ in range(2):
        assert (await world.browse(*await world.consent(world.workspace))).status == 401
    assert await kept(world) == set()
    await join(world)
    assert "bad_client_secret" in caplog.text
    codes = [body["code"] for body in world.slack.calls_to(EXCHANGE)]
    for secret in (CLIENT_SECRET, *world.slack.tokens, *codes):
        assert secret not in caplog.text


async def test_an_installation_that_is_not_saved_is_not_called_a_success(world):
    way_back = await world.consent(world.workspace)
    with patch.object(PlatformStore, "put", side_effect=StorageError("full")):
        assert (await world.browse(*way_back)).status == 500


@pytest.mark.parametrize(
    "event", [UNINSTALLED, {"type": "tokens_revoked", "tokens": {"bot": ["U2MANCALA"]}}]
)
async def test_a_removal_drops_that_workspace_alone_until_it_comes_back(either, event):
    stays, leaves = await join(either), await join(either)
    await either.type("alice", "help")
    await either.until(either.slack.send_event(event, leaves.team))
    await settle(either)
    assert await kept(either) == {stays.team}
    either.workspace = stays
    assert await either.type("alice", "play")
    assert await servers(either) == {stays.team: True, leaves.team: False}
    await either.install(leaves)
    assert await servers(either) == {stays.team: True, leaves.team: True}


async def test_late_news_of_a_removal_does_not_undo_a_reinstall(world):
    home = await join(world)
    await world.until(world.slack.send_event(UNINSTALLED, home.team, event_time=1))
    await settle(world)
    assert await kept(world) == {home.team}


async def test_the_refusal_of_an_old_token_does_not_undo_a_reinstall(world):
    home = await join(world)
    command = world.typing("alice", "help")
    async with world.slack.holding("users.info"):
        await world.until(world.slack.deliver(command))
        await world.until(world.slack.called("users.info"))
        world.slack.revoke(home)
        await world.install(home)
    await world.finished(command)
    assert world.take_refusals() == [("users.info", "account_inactive")]
    assert await kept(world) == {home.team}


async def test_a_token_found_revoked_is_never_tried_again(world):
    home = await join(world)
    for _ in range(2):
        world.slack.fail_next("chat.postMessage", status=503)
        await world.type("alice", "play")
    world.slack.revoke(home)
    await world.rig.pass_time(60)
    assert {reason for _, reason in world.take_refusals()} == {"account_inactive"}
    world.slack.calls.clear()
    await world.rig.pass_time(3600)
    assert [call.method for call in world.slack.calls] == ["api.test"], "that takes no token"
    assert (await kept(world), await servers(world)) == (set(), {home.team: False})
    assert world.rig.chat.scheduler.is_online("slack")


async def test_the_command_that_finds_a_token_revoked_is_no_return(world):
    home = await join(world)
    await world.type("alice", "help")
    world.slack.revoke(home)
    await world.until(world.slack.deliver(world.typing("bob", "help")))
    await settle(world)
    assert world.take_refusals() == [("users.info", "account_inactive")]
    assert await servers(world) == {home.team: False}


async def test_an_idle_workspace_that_left_unheard_is_noticed_within_a_day(world):
    doubtful, leaves = await join(world), await join(world)
    await world.type("alice", "help")
    world.slack.revoke(leaves)
    world.slack.fail_next("auth.test", "invalid_auth")
    world.rig.now += RECHECK_AFTER
    await world.platform.clean_up()
    assert world.take_refusals() == [("auth.test", "account_inactive")]
    assert (await kept(world), await servers(world)) == ({doubtful.team}, {leaves.team: False})
    world.slack.calls.clear()
    await world.platform.clean_up()
    assert world.slack.calls == []


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"slack_client_id": None}, "needs SLACK_CLIENT_ID"),
        ({"slack_client_id": "A0MANCALA"}, "SLACK_CLIENT_ID must"),
        ({"slack_client_secret": None}, "needs SLACK_CLIENT_SECRET"),
        ({"slack_client_secret": "xoxb-1"}, "SLACK_CLIENT_SECRET holds a token"),
        ({"mancala_public_url": None}, "needs MANCALA_PUBLIC_URL"),
        ({"slack_app_token": None}, "SLACK_APP_TOKEN .* SLACK_SIGNING_SECRET"),
        ({"slack_bot_token": "xoxb-1"}, "SLACK_BOT_TOKEN .* not both"),
    ],
)
def test_incomplete_settings_are_named(changes, named):
    settings = Settings(**COMPLETE | changes)
    assert wants_slack(settings)
    with pytest.raises(OperatorError, match=named):
        SlackPlatform(None, settings, None)


async def test_the_check_gives_the_address_or_names_what_slack_refused(make_world):
    world = await make_world(oauth=True)
    assert f"{PUBLIC_URL}/slack/install" in "\n".join(await check(world.settings()))
    for setting in ("slack_client_id", "slack_client_secret"):
        with pytest.raises(OperatorError, match=f"refused {setting.upper()}"):
            await check(world.settings(**{setting: "9.9"}))
    assert len(world.take_refusals()) == 3


async def test_the_check_names_the_installations_that_lack_a_scope(make_world):
    world = await make_world(oauth=True)
    old, new = world.slack.add_workspace(), world.slack.add_workspace()
    with patch.dict(OPTIONAL_SCOPES):
        del OPTIONAL_SCOPES["mpim:write"]
        await world.connect()
    await world.install(old)
    await world.restart()
    await world.install(new)
    world.slack.has_home_tab = False
    report = await check(world.settings())
    [loss] = [line for line in report if line.startswith("Without")]
    assert loss.startswith(f"Without mpim:write in {old.team}, nobody")
    assert "Home tab is off" in "\n".join(report)
    assert [method for method, *_ in world.take_refusals()] == [EXCHANGE, "views.publish"]


def test_the_manifest_names_the_way_back_and_allows_organisations():
    made = manifest(Settings(**COMPLETE))
    assert made["oauth_config"]["redirect_urls"] == ["https://m.invalid/bot/slack/oauth_redirect"]
    assert made["settings"]["org_deploy_enabled"]
    assert "redirect_urls" not in json.dumps(manifest(Settings()))
