import pytest

from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from bot.chat.platform import Rank, RankUnknown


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
    assert (request.direct, request.reply_only, request.server_locale) == (True, False, None)


@pytest.mark.parametrize("others", [["bob"], ["bob", "carol"]])
async def test_nobody_manages_a_conversation_between_people(world, request_of, others):
    request = await request_of("alice", world.add_private_chat("chat", "alice", *others))
    assert await request.rank() is Rank.MEMBER
    assert (request.direct, request.reply_only) == (False, True)


async def test_a_channel_is_reply_only_when_the_bot_cannot_view_it(world, request_of):
    world.deny("general", "send_messages")
    assert not (await request_of("alice")).reply_only
    world.deny("general", "view_channel")
    assert (await request_of("alice")).reply_only


@pytest.mark.parametrize(("own", "servers"), [("ja", "en-GB"), ("xx-NEW", "ja")])
async def test_the_persons_locale_and_the_servers_are_passed_on(world, request_of, own, servers):
    world.set_locale("alice", own)
    world.server_locale = servers
    request = await request_of("alice")
    assert (request.locale, request.server_locale) == (own, servers)


@pytest.mark.parametrize("permission", ["manage_guild", "administrator"])
async def test_a_role_manages_the_server_and_a_channels_overwrite_does_not(
    world, request_of, permission
):
    world.grant("alice", permission)
    world.allow("bob", "general", permission)
    request = await request_of("alice")
    assert await request.manages_server()
    assert await request.rank() >= Rank.MODERATOR
    assert not await (await request_of("bob")).manages_server()
    assert not await (await request_of("alice", world.add_direct("alice"))).manages_server()


async def test_those_who_look_after_channels_do_not_manage_the_server(world, request_of):
    world.promote("alice")
    world.make_moderator("bob")
    world.make_admin("carol")
    requests = [await request_of(who) for who in ("alice", "bob", "carol")]
    assert [await each.manages_server() for each in requests] == [False, False, True]
    assert await requests[1].rank() is Rank.MODERATOR
    assert await (await request_of("bob", "lounge")).rank() is Rank.MEMBER


async def test_someone_who_has_left_is_known_to_be_gone_until_they_are_back(world, request_of):
    venue, bob = (await request_of("bob")).venue, str(world.member("bob").id)
    outlet = DiscordOutlet(world.client, MessageBuilder(), world.client._roster)
    await world.leave_server("bob")
    await world.command("alice", "stats", user="bob")
    assert await outlet.have_left(venue, [bob]) == {bob}
    await world.rejoin_server("bob")
    await request_of("bob")
    assert await outlet.have_left(venue, [bob]) == set()


async def test_an_admin_is_told_to_try_again_while_the_servers_roles_are_unavailable(
    world, request_of
):
    world.make_admin("alice")
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    with pytest.raises(RankUnknown):
        await (await request_of("alice")).manages_server()
    assert not await (await request_of("bob")).manages_server()
