"""The bot waits as long as Slack asks, and keeps within Slack's limits by itself."""

import pytest

from adapters.slack.api import open_api
from adapters.slack.failures import Failure
from harness.slack.server import BOT_TOKEN, RATES
from harness.slack.workspace import Message
from tests.steps import browse, private, public, start_game, with_old_buttons

TRY_AGAIN = "I couldn't check your permissions just now. Try again in a minute."


def limit(world, method):
    world.slack.fail_next(method, "ratelimited", status=429, retry_after=60)


async def answer(world, who, text, channel="general"):
    return private(await world.type(who, text, channel), who).text


async def test_a_pause_covers_one_method_in_one_workspace(world):
    other = world.slack.add_workspace()
    here, there = world.workspace.user("alice").id, other.user("bob").id
    limit(world, "users.info")
    async with open_api(world.slack.api_url) as api:
        waits = []
        for _ in range(3):
            with pytest.raises(Failure) as raised:
                await api.client(BOT_TOKEN).users_info(user=here)
            waits.append(raised.value.retry_after)
            await api.client(BOT_TOKEN).auth_test()
            await api.client(world.slack.issue_token(other)).users_info(user=there)
            world.rig.now += 20
        await api.client(BOT_TOKEN).users_info(user=here)
    assert waits == [60, 40, 20]
    assert [call["user"] for call in world.slack.calls_to("users.info")].count(here) == 2


async def test_modals_give_way_to_ephemeral_messages_until_the_pause_is_over(world, board):
    limit(world, "views.open")
    for _ in range(3):
        assert isinstance(
            (await browse(world, "alice", with_old_buttons(board), "Resign")).raw, Message
        )
    assert len(world.slack.calls_to("views.open")) == 1
    world.rig.now += 60
    assert not isinstance(
        (await browse(world, "alice", with_old_buttons(board), "Resign")).raw, Message
    )


@pytest.mark.parametrize("method", ["users.info", "conversations.info"])
@pytest.mark.parametrize("text", ["settings threads on", "moderate", "abort"])
async def test_a_manager_whom_slack_will_not_confirm_is_told_to_try_again(
    world, board, method, text
):
    world.make_moderator("olga")
    limit(world, method)
    assert [await answer(world, "olga", text) for _ in range(2)] == [TRY_AGAIN] * 2
    world.rig.now += 60
    assert TRY_AGAIN not in await answer(world, "olga", text)


async def test_so_is_someone_in_their_own_conversation(world):
    own = world.workspace.direct_with(world.workspace.user("alice")).name
    limit(world, "conversations.open")
    assert await answer(world, "alice", "settings board text", own) == TRY_AGAIN


async def test_what_anyone_may_do_works_meanwhile(world, board):
    limit(world, "users.info")
    assert "Abort" in (await browse(world, "alice", board, "More")).controls
    saved = await answer(world, "alice", "settings challenges off")
    assert "Saved" in saved
    channels = await browse(
        world, "alice", private(await world.type("alice", "settings"), "alice"), "This channel"
    )
    assert (TRY_AGAIN in channels.text, "Only people who manage" in channels.text) == (True, False)
    assert "Join" in public(await world.type("alice", "tournament new")).controls


@pytest.mark.parametrize("error", ["external_channel_migrating", "team_added_to_org"])
async def test_a_board_catches_up_after_a_temporary_error(world, board, error):
    world.slack.fail_next("chat.update", error)
    await world.type("alice", "move a")
    assert world.latest(board) == board
    await world.rig.pass_time(2)
    assert "bob to move" in world.latest(board).text


async def test_a_rush_to_join_a_tournament_leaves_room_for_boards(world):
    board = await start_game(world)
    card = public(await world.type("olga", "tournament new"))
    world.slack.calls.clear()
    world.slack.rates = RATES
    for number in range(63):
        told = [m for m in await world.press(f"player{number}", card, "Join") if m.private_to]
        assert ["You are in" in each.text for each in told] == [True]
        await world.rig.pass_time(34 / 63)
    await world.type("alice", "move a")
    assert "bob to move" in world.latest(board).text
    await world.rig.pass_time(6)
    assert "Players (63)" in world.latest(card).text
    assert world.slack.calls_to("views.open") == []
    assert len(world.slack.calls_to("chat.update")) <= 15
