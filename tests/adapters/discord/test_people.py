import pytest

from bot.chat.platform import Rank


@pytest.fixture
def request_of(world, monkeypatch):
    async def request_of(who, channel="general"):
        given = []

        async def command(request, name, values):
            given.append(request)

        monkeypatch.setattr(world.rig.chat, "command", command)
        await world.command(who, "help", channel)
        return given[0]

    return request_of


@pytest.mark.parametrize(
    ("permission", "rank"),
    [
        ("administrator", Rank.MANAGER),
        ("manage_channels", Rank.MANAGER),
        ("manage_messages", Rank.MODERATOR),
        ("kick_members", Rank.MEMBER),
    ],
)
async def test_rank_follows_permissions(world, request_of, permission, rank):
    world.grant("alice", permission)
    assert await (await request_of("alice")).rank() is rank
    assert await (await request_of("bob")).rank() is Rank.MEMBER


async def test_a_person_manages_their_own_direct_conversation(world, request_of):
    request = await request_of("alice", world.add_direct("alice"))
    assert await request.rank() is Rank.MANAGER
    assert request.server_locale is None


@pytest.mark.parametrize(("own", "servers"), [("ja", "en-GB"), ("xx-NEW", "ja")])
async def test_the_persons_locale_and_the_servers_are_passed_on(world, request_of, own, servers):
    world.set_locale("alice", own)
    world.server_locale = servers
    request = await request_of("alice")
    assert (request.locale, request.server_locale) == (own, servers)
