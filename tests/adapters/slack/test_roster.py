"""Whose accounts have been deactivated."""

import asyncio

import pytest

from adapters.slack import roster
from bot.chat.platform import RosterOutlet
from bot.service.people import Venue


@pytest.fixture
async def have_left(world):
    """Bob has left."""

    async def have_left(*names, server=world.workspace.team):
        venue = Venue("slack", server, world.workspace.channel("general").id)
        users = [world.workspace.user(name).id for name in names]
        return set(map(world.workspace.name_of, await world.chat.outlet.have_left(venue, users)))

    await world.leave_server("bob")
    return have_left


def asked(world):
    return len(world.slack.calls_to("users.info"))


async def test_only_the_deactivated_have_left_and_answers_last_some_minutes(world, have_left):
    assert isinstance(world.chat.outlet, RosterOutlet)
    world.workspace.channel("general").outsiders.add(world.workspace.user("alice").id)
    assert await have_left("alice", "bob") == {"bob"}
    await world.rejoin_server("bob")
    assert await have_left("alice", "bob") == {"bob"}
    assert asked(world) == 2
    world.rig.now += roster.REMEMBERED_FOR
    assert await have_left("alice", "bob") == set()


@pytest.mark.parametrize("by_home", [False, True])
async def test_using_the_bot_shows_that_someone_is_back(world, have_left, by_home):
    assert await have_left("bob")
    await world.rejoin_server("bob")
    await (world.open_home("bob") if by_home else world.type("bob", "help"))
    assert not await have_left("bob")


async def test_an_answer_on_its_way_does_not_undo_a_return(world, have_left, monkeypatch):
    gate, was_asked = asyncio.Event(), asyncio.Event()

    async def late_answer(workspace, user):
        was_asked.set()
        await gate.wait()
        return {"deleted": True}

    monkeypatch.setattr(roster, "user_info", late_answer)
    asking = asyncio.create_task(have_left("bob"))
    await was_asked.wait()
    await world.rejoin_server("bob")
    await world.type("bob", "help")
    gate.set()
    assert not await asking


async def test_when_slack_is_slow_a_page_goes_with_what_is_known(world, have_left):
    await have_left("bob")
    world.workspace.user("alice").is_deactivated = True
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(roster, "LONGEST_WAIT", 0)
        async with world.slack.holding("users.info"):
            assert await have_left("alice", "bob") == {"bob"}


async def test_a_rate_limit_drops_nobody_and_is_waited_out(world, have_left):
    world.slack.fail_next("users.info", "ratelimited", status=429, retry_after=120)
    assert not await have_left("bob")
    world.rig.now += 119
    assert not await have_left("bob")
    world.rig.now += 1
    assert await have_left("bob")


async def test_someone_whom_slack_hides_stays_and_holds_up_nobody(world, have_left):
    world.slack.fail_next("users.info", "user_not_found")
    assert not await have_left("guest")
    assert await have_left("guest", "bob") == {"bob"}
    assert asked(world) == 2


async def test_leaderboards_leave_calls_over_for_names_and_rights(world, have_left):
    assert not await have_left(*(f"p{n}" for n in range(roster.MOST_A_MINUTE)), "bob")
    assert asked(world) == roster.MOST_A_MINUTE
    world.rig.now += 60
    assert await have_left("bob")


async def test_nobody_has_left_a_workspace_that_has_removed_the_bot(world, have_left):
    world.slack.revoke(world.workspace)
    assert not await have_left("bob")
    assert not await have_left("bob")
    assert world.take_refusals() == [("users.info", "account_inactive")]
