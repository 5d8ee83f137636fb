"""Who has left a server, on the loopback server, which has Discord's refusals and rate limits."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from adapters.discord import roster
from bot.chat.platform import RosterOutlet
from bot.service.people import Venue
from harness.discord.guild import GUILD, OTHER_GUILD
from harness.discord.rate_limits import GET_MEMBER
from harness.discord.server import answer
from harness.faults.waiting import until
from tests.adapters.discord.test_anywhere import Session


class Server(Session):
    """Bob has left."""

    async def have_left(self, *people, server=GUILD):
        users = [getattr(each, "id", each) for each in people]
        return await self.outlet.have_left(Venue("discord", server, self.general.id), users)

    def asked(self):
        return sum("/members/" in path for path in self.loopback.requests)

    @asynccontextmanager
    async def holding_answers(self):
        """Discord decides at once, but its answers about members arrive when the block ends."""
        gate = asyncio.Event()

        async def intercept(request, proceed):
            response = await proceed()
            if "/members/" in request.path:
                await gate.wait()
            return response

        self.loopback.intercept = intercept
        try:
            yield
        finally:
            gate.set()


@pytest.fixture
async def server(rig, loopback, monkeypatch):
    server = Server(rig, loopback)
    server.general = loopback.guild.add_channel("general")
    loopback.guild.departed.add(server.bob)
    monkeypatch.setattr(roster, "LONGEST_WAIT", None)
    server.skipped = 0.0
    monkeypatch.setattr(roster, "monotonic", lambda: time.monotonic() + server.skipped)
    connect = rig.chat.connect

    def note_outlet(platform, outlet):
        server.outlet = outlet
        connect(platform, outlet)

    monkeypatch.setattr(rig.chat, "connect", note_outlet)
    await server.start()
    yield server
    await server.stop()


async def test_only_an_unknown_member_has_left_and_answers_last_some_minutes(server):
    assert isinstance(server.outlet, RosterOutlet)
    page = server.alice, server.bob, "404", "computer"
    both = await asyncio.gather(server.have_left(*page), server.have_left(*page))
    server.guild.departed = {server.alice}
    assert [*both, await server.have_left(*page)] == [{server.bob.id}] * 3
    assert server.asked() == 3
    server.skipped = roster.REMEMBERED_FOR
    assert await server.have_left(*page) == {server.alice.id}


async def test_nobody_is_asked_after_where_the_bot_is_no_member(server):
    for elsewhere in (OTHER_GUILD, f"dm-{server.chat.id}"):
        assert await server.have_left(server.bob, server=elsewhere) == set()
    assert server.asked() == 0


async def test_using_the_bot_on_the_server_shows_that_someone_is_back(server):
    assert await server.have_left(server.bob)
    await server.command(server.bob, server.chat, "help")
    assert await server.have_left(server.bob)
    server.guild.departed.clear()
    await server.command(server.bob, server.general, "help")
    assert not await server.have_left(server.bob)


async def test_an_answer_on_its_way_does_not_undo_a_return(server):
    async with server.holding_answers():
        asking = asyncio.create_task(server.have_left(server.bob))
        await until(lambda: server.loopback.refusals, "Discord finds no such member")
        server.guild.departed.clear()
        await server.command(server.bob, server.general, "help")
    assert not await asking


async def test_a_page_goes_with_what_is_known_and_a_late_answer_counts_later(server, monkeypatch):
    await server.have_left(server.bob)
    server.guild.departed.add(server.alice)
    async with server.holding_answers():
        monkeypatch.setattr(roster, "LONGEST_WAIT", 0)
        assert await server.have_left(server.alice, server.bob) == {server.bob.id}
        await until(lambda: server.asked() == 2, "the look-up goes on")
    monkeypatch.setattr(roster, "LONGEST_WAIT", None)
    assert await server.have_left(server.alice) == {server.alice.id}
    assert server.asked() == 2


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (404, 10004), (503, 0)])
async def test_a_failure_drops_nobody_and_pauses_the_asking(server, skip_time, status, code):
    async def fail(request):
        return answer({"code": code, "message": "No"}, status)

    server.loopback.faults.append(fail)
    assert [await server.have_left(server.bob) for _ in range(2)] == [set(), set()]
    assert server.asked() == 1
    skip_time(roster.REFUSAL_COOLDOWN)
    assert await server.have_left(server.bob)


async def test_asking_stops_at_the_rate_limit(server):
    server.loopback.limits.rates[GET_MEMBER] = (5, 300.0)
    server.guild.departed = {server.guild.add_user(f"p{n}") for n in range(10)}
    assert len(await server.have_left(*server.guild.departed)) == server.asked() == 5


async def test_memory_and_the_queue_are_bounded(server, monkeypatch):
    monkeypatch.setattr(roster, "MOST_REMEMBERED", 1)
    monkeypatch.setattr(roster, "MOST_PENDING", 1)
    await server.stop()
    await server.start()
    assert not await server.have_left(server.alice, server.bob)
    assert await server.have_left(server.bob)
    await server.have_left(server.alice)
    assert server.asked() == 3


async def test_manage_server_counts_only_where_the_bot_is_a_member(server, monkeypatch):
    given = []

    async def command(request, name, values):
        given.append(await request.manages_server())

    monkeypatch.setattr(server.rig.chat, "command", command)
    server.guild.admins.add(server.alice)
    for channel in (server.general, server.guild.add_channel("away", guild=OTHER_GUILD)):
        await server.command(server.alice, channel, "help")
    assert given == [True, False]
