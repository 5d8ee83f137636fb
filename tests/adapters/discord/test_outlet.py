"""The outlet against the loopback server, which has rate limits and forums as Discord does."""

import asyncio
from contextlib import suppress

import pytest

from adapters.discord.client import MancalaClient
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.roster import Roster
from adapters.settings import Settings
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import Mention, joined, lines
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from harness.discord.guild import GUILD
from harness.discord.rate_limits import POST, START_THREAD
from harness.discord.server import TOKEN, rate_limit
from harness.faults.waiting import until

HELLO = Screen(lines("hello"))


@pytest.fixture
async def connect(rig, loopback):
    """Gives an outlet that knows the channels made so far."""
    client = MancalaClient(rig.chat, Settings(discord_api_url=loopback.api_url))
    running = []

    async def connect():
        running.append(asyncio.create_task(client.start(TOKEN)))
        await until(lambda: list(client.get_all_channels()), "the server is known")
        return DiscordOutlet(client, MessageBuilder(), Roster(client))

    connect.client = client
    yield connect
    await client.close()
    for task in running:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def venue(channel, thread=""):
    return Venue("discord", GUILD, channel.id, thread)


async def opened(outlet, loopback, channel):
    """Whether a new game gets its thread. Any obstacle but `BUSY` keeps it in the channel."""
    try:
        await outlet.open_thread(venue(channel), loopback.guild.post(channel).id, "Kalah")
    except Undeliverable as failure:
        return failure.obstacle if failure.obstacle is Obstacle.BUSY else False
    return True


@pytest.mark.parametrize("window", [300.0, 25.0])
async def test_threads_open_until_the_limit_is_used_up_and_nobody_waits(loopback, connect, window):
    loopback.limits.rates[START_THREAD] = (3, window)
    channel, outlet = loopback.guild.add_channel("general"), await connect()
    assert [await opened(outlet, loopback, channel) for _ in range(4)] == [True] * 3 + [False]
    assert loopback.refusals == []


@pytest.mark.parametrize("wait", [300.0, 25.0])
async def test_an_unforeseen_limit_keeps_games_in_the_channel_until_it_ends(
    loopback, connect, skip_time, wait
):
    async def limited(request):
        return rate_limit(wait)

    channel, outlet = loopback.guild.add_channel("general"), await connect()
    loopback.faults.append(limited)
    assert [await opened(outlet, loopback, channel) for _ in range(2)] == [False, False]
    skip_time(wait)
    assert await opened(outlet, loopback, channel) is True


async def test_posts_use_all_of_a_long_window_and_then_wait_unrefused(loopback, connect):
    loopback.limits.rates[POST] = (3, 300.0)
    channel, outlet = loopback.guild.add_channel("general"), await connect()
    posts = (outlet.post(venue(channel), HELLO, f"key{n}") for n in range(4))
    *posted, late = await asyncio.gather(*posts, return_exceptions=True)
    assert set(posted) == set(loopback.guild.messages)
    assert (late.obstacle, late.retry_after > 200, loopback.refusals) == (Obstacle.BUSY, True, [])


async def test_a_burst_of_posts_waits_out_short_windows(loopback, connect):
    loopback.limits.rates[POST] = (2, 0.05)
    channel, outlet = loopback.guild.add_channel("general"), await connect()
    await asyncio.gather(*(outlet.post(venue(channel), HELLO, f"key{n}") for n in range(6)))
    assert len(loopback.guild.messages) == 6


async def test_mentions_in_a_thread_add_those_people_to_it(loopback, connect):
    guild = loopback.guild
    channel, players = guild.add_channel("general"), [guild.add_user(n) for n in ("a", "b")]
    outlet = await connect()
    thread = await outlet.open_thread(venue(channel), guild.post(channel).id, "Kalah")
    screen = Screen(joined(" ", [Mention(each.id, each.name) for each in players]))
    await outlet.post(venue(channel, thread), screen, "key")
    assert guild.channels[thread].members == {each.id for each in players}


@pytest.mark.parametrize("needs_tag", [False, True])
async def test_a_forum_gets_one_post_for_each_puzzle(loopback, connect, needs_tag):
    tags = [{"id": str(n), "name": f"tag {n}", "moderated": n == 1} for n in (1, 2) if needs_tag]
    forum = loopback.guild.add_channel("ideas", is_forum=True, required_tags=tuple(tags))
    outlet = await connect()
    today, tomorrow = (Screen(lines(f"Puzzle for day {n}", "Which move wins?")) for n in (1, 2))
    first = await outlet.post(venue(forum), today, "1")
    await until(lambda: connect.client.get_channel(int(first)), "the post is announced")
    assert await outlet.post(venue(forum), today, "1") == first
    await outlet.post(venue(forum), tomorrow, "2")
    posts = [(m.channel.parent, m.channel.name) for m in loopback.guild.messages.values()]
    assert posts == [(forum, "Puzzle for day 1"), (forum, "Puzzle for day 2")]
    await outlet.edit(venue(forum), first, HELLO)
    assert (loopback.guild.messages[first].content, loopback.refusals) == ("hello", [])


@pytest.mark.parametrize(
    ("where", "community", "locales"),
    [
        ("direct", None, (None, "ja")),
        ("server", None, (None, "ja")),
        ("server", "en-US", ("en-US", None)),
        ("server", "fr", ("fr", None)),
    ],
)
async def test_only_a_community_overrules_the_players_language(
    rig, loopback, connect, monkeypatch, where, community, locales
):
    guild, requests = loopback.guild, []
    alice, channel = guild.add_user("alice"), guild.add_channel("general")
    guild.community_locale, loopback.locales[alice] = community, "ja"

    async def note(request, *_):
        requests.append(request)

    monkeypatch.setattr(rig.chat, "command", note)
    await connect()
    if where == "direct":
        channel = guild.conversation(alice, guild.users["10"])
    await loopback.deliver(loopback.command(alice, channel, "play"))
    [request] = await until(lambda: requests, "the command arrives")
    assert (request.server_locale, request.board_locale) == locales


async def test_a_locked_thread_is_no_place_to_post(connect, loopback):
    channel = loopback.guild.add_channel("general")
    thread = loopback.guild.add_thread(loopback.guild.post(channel), "Kalah")
    thread.archived = thread.locked = True
    with pytest.raises(Undeliverable) as raised:
        await (await connect()).post(venue(channel, thread.id), HELLO, "key")
    assert raised.value.obstacle is Obstacle.NO_PERMISSION
