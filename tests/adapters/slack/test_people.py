import pytest

from bot.chat.platform import RankUnknown
from harness.slack.workspace import Room
from tests.steps import with_old_buttons


async def manages(world, who, channel="general"):
    [answer] = await world.type(who, "settings threads on", channel)
    return "Only people who manage" not in answer.text and "each game: On" in answer.text


@pytest.mark.parametrize("role", ["is_admin", "is_owner"])
async def test_a_promotion_and_a_demotion_count_at_once(world, role):
    assert not await manages(world, "alice")
    setattr(world.workspace.user("alice"), role, True)
    assert await manages(world, "alice")
    setattr(world.workspace.user("alice"), role, False)
    assert not await manages(world, "alice")


@pytest.mark.parametrize("room", [Room.PUBLIC, Room.PRIVATE])
async def test_a_channels_creator_manages_that_channel_alone(world, room):
    world.workspace.channel("den", room).creator = world.workspace.user("alice").id
    assert await manages(world, "alice", "den")
    assert not await manages(world, "bob", "den")
    assert not await manages(world, "alice")


async def test_an_admin_of_another_company_is_a_member_here(world):
    world.promote("guest")
    world.workspace.user("guest").team = "T0ELSEWHERE"
    assert not await manages(world, "guest")


async def test_a_person_manages_their_conversation_with_the_bot_and_no_other(world):
    own = world.workspace.direct_with(world.workspace.user("alice"))
    world.workspace.channel("with-bob", Room.DM, has_bot=False)
    assert await manages(world, "alice", own.name)
    assert not await manages(world, "alice", "with-bob")


@pytest.mark.parametrize("room", [Room.DM, Room.GROUP_DM])
async def test_an_admin_manages_no_conversation_between_people(world, room):
    world.promote("alice")
    world.workspace.channel("with-bob", room, has_bot=False)
    assert await manages(world, "alice")
    assert not await manages(world, "alice", "with-bob")


async def test_private_replies_follow_the_language_of_the_persons_app(world):
    [before] = await world.type("alice", "games")
    world.set_locale("alice", "ja")
    [after] = await world.type("alice", "games")
    [others] = await world.type("bob", "games")
    assert before.text == others.text != after.text


@pytest.fixture
def requests(rig, monkeypatch):
    """Every request that has reached the bot."""
    given = []

    def watch(name):
        serve = getattr(rig.chat, name)

        async def watched(request, what):
            given.append(request)
            await serve(request, what)

        monkeypatch.setattr(rig.chat, name, watched)

    watch("typed")
    watch("press")
    return given


@pytest.fixture
def manages_server(requests):
    async def manages_server(world, who, channel="general"):
        await world.type(who, "help", channel)
        return await requests[-1].manages_server()

    return manages_server


@pytest.mark.parametrize("role", ["is_admin", "is_owner"])
async def test_only_the_workspaces_own_admins_and_owners_manage_it(world, manages_server, role):
    for who in ("alice", "guest"):
        setattr(world.workspace.user(who), role, True)
    world.workspace.user("guest").team = "T0ELSEWHERE"
    world.make_moderator("bob")
    assert await manages(world, "bob")
    found = [await manages_server(world, who) for who in ("alice", "bob", "guest")]
    assert found == [True, False, False]
    world.slack.fail_next("users.info", "ratelimited", status=429)
    with pytest.raises(RankUnknown):
        await manages_server(world, "alice")


async def test_an_admin_manages_the_workspace_from_no_conversation_between_people(
    world, manages_server
):
    world.make_admin("alice")
    own = world.workspace.direct_with(world.workspace.user("alice"))
    assert await manages_server(world, "alice", own.name)
    for room in (Room.DM, Room.GROUP_DM):
        world.workspace.channel(room.name, room, has_bot=False)
        assert not await manages_server(world, "alice", room.name)


async def test_an_admin_manages_the_workspace_from_a_modal(world, board, requests):
    world.make_admin("alice")
    [modal] = await world.press("alice", with_old_buttons(board), "Resign")
    await world.press("alice", modal, "Yes, resign")
    assert modal.raw.is_modal
    assert await requests[-1].manages_server()


async def test_one_workspaces_admin_does_not_manage_a_whole_organisation(
    make_world, manages_server
):
    world = await make_world(oauth=True)
    await world.connect()
    world.workspace = world.slack.add_workspace("E0GRID", org_wide=True)
    await world.install(world.workspace)
    world.make_admin("alice")
    assert not await manages_server(world, "alice")
    world.workspace.user("alice").is_org_admin = True
    assert await manages_server(world, "alice")
