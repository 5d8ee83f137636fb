import pytest

from harness.slack.workspace import Room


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


@pytest.mark.parametrize("method", ["users.info", "conversations.info"])
async def test_when_slack_will_not_say_nobody_manages(world, method):
    world.workspace.channel("general").creator = world.workspace.user("alice").id
    assert await manages(world, "alice")
    world.slack.fail_next(method, "ratelimited", status=429)
    assert not await manages(world, "alice")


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
