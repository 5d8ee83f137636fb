import asyncio
import logging
from contextlib import asynccontextmanager, suppress

import discord
import pytest
from aiohttp import web

from adapters.discord.client import MancalaClient
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.platform import PERMISSIONS, DiscordPlatform, check
from adapters.discord.roster import Roster
from adapters.discord.sessions import HEALTHY_AFTER
from adapters.errors import OperatorError
from adapters.settings import Settings
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import joined
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from harness.discord.gateway import DAY
from harness.discord.guild import GUILD
from harness.discord.server import TOKEN, rate_limit
from harness.faults.waiting import until

NEVER = 60
"""Seconds after which a test that would hang fails instead."""


def settings(loopback, token=TOKEN):
    return Settings(discord_token=token, discord_api_url=loopback.api_url)


async def identified(loopback, times=1):
    await until(lambda: loopback.gateway.identifies == times, "the bot identifies")


@pytest.fixture
def pauses(monkeypatch):
    """Every sleep ends at once. Gives how long each of them was meant to be."""
    pauses, sleep = [], asyncio.sleep

    async def skipped(seconds):
        if seconds >= 1:
            pauses.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", skipped)
    return pauses


@asynccontextmanager
async def running(rig, loopback):
    task = asyncio.create_task(DiscordPlatform(rig.chat, settings(loopback)).run())
    try:
        async with asyncio.timeout(NEVER):
            yield task
    finally:
        if not task.done():
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


async def unavailable(request):
    return web.Response(status=503, text="<html>\n<p>Down</p>")


async def a_web_page(request):
    return web.Response(text="<html>")


async def dropped(request):
    request.transport.abort()
    return web.Response()


async def rate_limited(request):
    return rate_limit(90.0)


async def test_it_serves_through_the_given_address_and_hangs_up(rig, loopback, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("discord").setLevel(logging.NOTSET)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = True
    async with running(rig, loopback):
        await identified(loopback)
        guild = loopback.guild
        asking = loopback.command(guild.add_user("alice"), guild.add_channel("general"), "open")
        await loopback.deliver(asking)
        [reply] = await until(
            lambda: [m for m in guild.messages.values() if m.controls], "the bot posts a table"
        )
        assert f"</mancala join:{loopback.api.commands[0]['id']}>" in reply.text
    assert await until(lambda: loopback.gateway.close_codes, "the bot hangs up") == [1000]
    ours = [r for r in caplog.records if r.name.startswith(("discord", "adapters"))]
    assert [r for r in ours if r.levelno >= logging.WARNING] == []
    assert not any("secret" in r.getMessage() or TOKEN in r.getMessage() for r in ours)


async def test_a_new_session_goes_to_the_gateway_that_was_handed_out(rig, loopback, pauses):
    async with running(rig, loopback):
        await identified(loopback)
        await loopback.gateway.invalidate_session()
        await identified(loopback, times=2)


async def test_it_is_online_only_while_its_shard_is_connected(rig, loopback):
    mended = asyncio.Event()

    async def slow(request):
        await mended.wait()
        mended.clear()
        return await loopback.gateway.serve(request)

    def is_online():
        return rig.chat.scheduler.is_online("discord")

    loopback.gateway_faults += [slow, slow]
    async with running(rig, loopback):
        for still_to_come in (1, 0):
            await until(lambda n=still_to_come: len(loopback.gateway_faults) == n, "the bot dials")
            assert not is_online()
            mended.set()
            await until(is_online, "the bot is online")
            if still_to_come:
                loopback.gateway.drop()
        assert (loopback.gateway.identifies, loopback.gateway.resumes) == (1, 1)
    assert not is_online()


async def test_it_is_offline_while_any_one_shard_is_down(rig, loopback):
    async with MancalaClient(rig.chat, settings(loopback)) as client:
        await client.login(TOKEN)
        client.shard_count, states = 2, []
        for event, shard in (("connect", 0), ("connect", 1), ("disconnect", 0), ("resumed", 0)):
            await getattr(client, f"on_shard_{event}")(shard)
            states.append(rig.chat.scheduler.is_online("discord"))
    assert states == [False, True, False, True]


async def test_a_wrong_token_is_one_sentence(rig, loopback):
    with pytest.raises(OperatorError, match=r"^[^.\n]*DISCORD_TOKEN[^.\n]*\.$"):
        await asyncio.wait_for(DiscordPlatform(rig.chat, settings(loopback, "wrong")).run(), NEVER)


async def test_a_token_that_is_reset_later_stops_the_bot(rig, loopback):
    async with running(rig, loopback) as task:
        await identified(loopback)
        await loopback.gateway.socket.close(code=4004)
        with pytest.raises(OperatorError, match="DISCORD_TOKEN"):
            await task


async def test_an_outage_is_waited_out_with_growing_pauses(rig, loopback, pauses, caplog):
    loopback.faults += [unavailable, unavailable, unavailable, rate_limited]
    async with running(rig, loopback):
        await identified(loopback)
    assert pauses == [2, 4, 8, 90]
    assert caplog.text.count("Can't reach Discord") == 4


@pytest.mark.parametrize("ending", ["closed", "invalidated"])
async def test_sessions_that_keep_failing_are_opened_ever_more_slowly(
    rig, loopback, pauses, skip_time, ending
):
    async def fail(times, healthy_for=0):
        await identified(loopback, times)
        await until(lambda: rig.chat.scheduler.is_online("discord"), "the bot is online")
        if healthy_for:
            skip_time(healthy_for)
        if ending == "closed" or healthy_for:
            await loopback.gateway.socket.close(code=4013)
        else:
            await loopback.gateway.invalidate_session()

    async with running(rig, loopback):
        for times in (1, 2, 3):
            await fail(times)
        await fail(4, healthy_for=HEALTHY_AFTER)
        await identified(loopback, 5)
    assert pauses == [2, 4, 8, 2]


async def test_the_days_last_identifies_are_left_unused(rig, loopback, monkeypatch, caplog):
    gateway, sleep, waits = loopback.gateway, asyncio.sleep, []
    gateway.identifies_left = 1

    async def until_tomorrow(seconds):
        if seconds >= 1:
            waits.append((seconds > DAY / 2, gateway.identifies))
            gateway.day_ends = 0
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", until_tomorrow)
    async with running(rig, loopback):
        await identified(loopback)
    assert waits == [(True, 0)]
    assert "would reset the token" in caplog.text


@pytest.mark.parametrize(
    ("scopes", "permissions", "advice"),
    [
        ([], 0, "add the scope bot and the permissions View Channels, Send Messages,"),
        (["bot"], PERMISSIONS.value & ~(1 << 15), "doesn't ask for Attach Files;"),
        (["bot"], PERMISSIONS.value, "all that it needs"),
        (["bot"], 8, "all that it needs"),
    ],
)
async def test_the_check_says_what_the_add_app_button_lacks(loopback, scopes, permissions, advice):
    asked = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    loopback.api.application["integration_types_config"]["0"] = {"oauth2_install_params": asked}
    assert advice in (await check(settings(loopback)))[-2]


async def test_a_gateway_that_is_down_is_waited_out_too(rig, loopback, pauses, caplog):
    loopback.gateway_faults.append(unavailable)
    async with running(rig, loopback):
        await identified(loopback)
    assert caplog.text.count("Can't reach Discord") == 1


async def test_the_check_gives_the_invite_link_and_changes_nothing(loopback):
    lines = await check(settings(loopback))
    assert "mancala" in lines[0]
    assert lines[1].endswith(
        "client_id=99&scope=bot+applications.commands&permissions=309237763072"
    )
    assert loopback.requests == ["users/@me", "oauth2/applications/@me"]


async def test_the_check_says_whether_user_install_is_on(loopback):
    assert "User Install is off" in (await check(settings(loopback)))[-1]
    loopback.api.enable_user_install()
    line = (await check(settings(loopback)))[-1]
    assert "User Install is on" in line
    assert line.endswith("client_id=99&scope=applications.commands&integration_type=1")


@pytest.mark.parametrize("token", ["wrong", None])
async def test_the_check_names_a_wrong_or_missing_token(loopback, token):
    with pytest.raises(OperatorError, match="DISCORD_TOKEN") as raised:
        await check(settings(loopback, token))
    assert "reach" not in str(raised.value)


@pytest.mark.parametrize("fault", [unavailable, dropped, a_web_page])
async def test_the_check_tells_an_outage_from_a_wrong_token(loopback, fault):
    loopback.faults += [fault] * 2
    with pytest.raises(OperatorError, match=r"^Can't reach Discord.*DISCORD_API_URL\.$"):
        await check(settings(loopback))


async def test_the_check_notices_commands_being_sent_elsewhere(loopback):
    loopback.api.application["interactions_endpoint_url"] = "https://elsewhere.invalid"
    with pytest.raises(OperatorError, match="Interactions Endpoint URL"):
        await check(settings(loopback))


async def failure_of_a_post(client):
    with pytest.raises(Undeliverable) as raised:
        await DiscordOutlet(client, MessageBuilder(), Roster(client)).post(
            Venue("discord", "1", "2"), Screen(joined("", ["hello"])), "key"
        )
    return raised.value.obstacle, raised.value.retry_after


@pytest.mark.parametrize(("fault", "wait"), [(dropped, 0), (unavailable, 0), (rate_limited, 90)])
async def test_trouble_on_the_wire_is_worth_retrying(rig, loopback, fault, wait):
    async with MancalaClient(rig.chat, settings(loopback)) as client:
        await client.login(TOKEN)
        loopback.faults.append(fault)
        assert await failure_of_a_post(client) == (Obstacle.BUSY, wait)
    assert await failure_of_a_post(client) == (Obstacle.BUSY, 0)


async def test_a_request_that_gets_no_answer_times_out(rig, loopback, monkeypatch):
    over = asyncio.Event()

    async def silent(request):
        await over.wait()
        return web.Response()

    monkeypatch.setattr("adapters.discord.transport.TIMEOUT", 0.01)
    loopback.faults.append(silent)
    with pytest.raises(OperatorError, match="TimeoutError"):
        await asyncio.wait_for(check(settings(loopback)), NEVER)
    over.set()


async def test_an_offer_that_a_crash_left_unrecorded_still_becomes_its_threads_heading(
    rig, loopback
):
    guild = loopback.guild
    alice, bob, channel = guild.add_user("alice"), guild.add_user("bob"), guild.add_channel("a")

    def offering(action):
        return [m for m in guild.messages.values() if f"mancala/{action}/1" in m.controls]

    async with running(rig, loopback):
        await identified(loopback)
        await loopback.deliver(loopback.command(alice, channel, "challenge", user=bob))
        [offer] = await until(lambda: offering("accept"), "the offer is posted")
        await rig.chat.scheduler.tasks.finished()
        rig.query("UPDATE boards SET message = NULL, due_at = 0, wants_thread = 1")
        await loopback.deliver(loopback.press(bob, offer, "mancala/accept/1"))
        [board] = await until(
            lambda: [
                m for m in guild.messages.values() if "mancala/move/1" in " ".join(m.controls)
            ],
            "the board is posted",
        )
    assert board.channel.id == offer.id
    assert offering("accept") == []


async def test_the_daily_puzzle_asked_for_in_a_forum_post_becomes_a_post(rig, loopback):
    guild = loopback.guild
    forum = guild.add_channel("ideas", is_forum=True)
    post = guild.add_channel("Games", parent=forum)
    async with running(rig, loopback):
        await identified(loopback)
        asking = loopback.command(guild.add_user("alice"), post, "settings", change="puzzle kalah")
        await loopback.deliver(asking)
        await until(lambda: asking.replies, "the setting is saved")
        await rig.pass_time(60)
        [puzzle] = [each for each in guild.messages.values() if not each.private_to]
    assert (puzzle.channel.parent, len(puzzle.attachments)) == (forum, 1)
    assert puzzle.channel.name.startswith("Kalah puzzle for 20")


async def test_a_server_that_a_new_session_omits_has_removed_the_bot(rig, loopback, pauses):
    async def is_present(wanted):
        sql = "SELECT removed_at IS NULL FROM servers WHERE platform = 'discord'"
        await until(lambda: rig.query(sql) == [(wanted,)], f"its presence is {wanted}")

    await rig.service.people.meet(Venue("discord", GUILD, "1"), "2", "alice")
    await rig.chat.removed_from("discord", GUILD)
    async with running(rig, loopback):
        await is_present(True)
        loopback.gateway.has_guild = False
        await loopback.gateway.invalidate_session()
        await is_present(False)
        joined = {k: v for k, v in loopback.guild.wire().items() if k != "unavailable"}
        await loopback.gateway.dispatch("GUILD_CREATE", joined)
        await is_present(True)
