import pytest

from adapters.slack import api
from adapters.slack.messages.reply import MOST_USES
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import say
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from harness.slack.blocks import read
from harness.slack.server import RATES, RESPONSE_URL
from harness.slack.workspace import TEAM
from tests.worlds.slack import PUBLIC_URL, has_text_board

HELLO = Screen(say("Hello"))


async def edit_failure(world):
    venue = Venue("slack", TEAM, world.workspace.channel("general").id)
    with pytest.raises(Undeliverable) as raised:
        await world.chat.outlet.edit(venue, "1.2", HELLO)
    return raised.value


async def test_presses_spare_the_workspaces_allowance_of_edits(world):
    [board] = await world.type("alice", "play easy")
    [after] = await world.press("alice", board, "A 4")
    assert after.id == board.id
    assert "alice to move" in after.text
    assert after.figure != board.figure
    assert world.slack.calls_to("chat.update") == []


async def test_a_refusal_leaves_the_pressed_board_alone(world, board):
    [refusal] = await world.press("carol", board, "A 4")
    assert refusal.private_to == "carol"
    assert world.messages() == [board]


async def test_a_typed_move_edits_the_board_and_links_to_it(world, board):
    after, receipt = await world.type("alice", "move a")
    assert after.id == board.id
    path = f"archives/{board.raw.channel}/p{board.id.replace('.', '')}"
    assert read(receipt.raw.blocks, str).links == [f"https://loopback.invalid/{path}"]


async def test_when_the_response_url_fails_the_board_is_edited_with_the_token(world, board):
    world.slack.fail_next(RESPONSE_URL, "expired_url", status=404)
    [after] = await world.press("alice", board, "A 4")
    assert "bob to move" in after.text
    assert len(world.slack.calls_to("chat.update")) == 1


async def test_when_the_response_url_fails_a_private_answer_still_arrives(world):
    world.slack.hang_up_on_next(RESPONSE_URL)
    [page] = await world.type("alice", "rules")
    world.slack.fail_next(RESPONSE_URL, "expired_url")
    [turned] = await world.press("alice", page, next(iter(page.controls)))
    assert (page.private_to, turned.private_to) == ("alice", "alice")
    assert turned.text != page.text


async def test_a_response_url_is_used_five_times_at_most(world, monkeypatch):
    async def chatter(request, words):
        for _ in range(MOST_USES + 2):
            await request.reply.tell(HELLO)

    monkeypatch.setattr(world.rig.chat, "typed", chatter)
    assert len(await world.type("alice", "")) == 7
    assert len(world.slack.calls_to(RESPONSE_URL)) == 5


async def test_a_rate_limited_board_waits_as_long_as_slack_asks(world, board):
    world.slack.fail_next("chat.update", "ratelimited", status=429, retry_after=30)
    [receipt] = await world.type("alice", "move a")
    assert "catch up" in receipt.text
    await world.rig.pass_time(29)
    assert world.latest(board) == board
    await world.rig.pass_time(1)
    assert "bob to move" in world.latest(board).text


async def test_a_second_board_in_one_second_arrives_a_little_later(world):
    world.slack.rates = RATES
    await world.type("alice", "play")
    await world.type("bob", "play")
    assert world.take_refusals() == [("chat.postMessage", "ratelimited")]
    await world.rig.pass_time(2)
    assert len(world.messages()) == 2


async def test_a_deleted_board_is_posted_anew(world, board):
    del world.workspace.messages[board.id]
    await world.type("alice", "move a")
    [again] = world.messages()
    assert "bob to move" in again.text
    # Once for the move, and once to retire the old message.
    assert world.take_refusals() == [("chat.update", "message_not_found")] * 2


@pytest.mark.parametrize(
    ("error", "status", "obstacle"),
    [
        ("", 502, Obstacle.BUSY),
        ("internal_error", 200, Obstacle.BUSY),
        ("edit_window_closed", 200, Obstacle.MESSAGE_GONE),
        ("is_archived", 200, Obstacle.CHANNEL_GONE),
        ("restricted_action", 200, Obstacle.NO_PERMISSION),
    ],
)
async def test_slacks_errors_become_obstacles(world, error, status, obstacle):
    world.slack.fail_next("chat.update", error, status=status)
    assert await edit_failure(world) == Undeliverable(obstacle)


async def test_a_rejection_is_explained_in_the_log(world, caplog):
    world.slack.fail_next("chat.update", "msg_blocks_too_long")
    assert await edit_failure(world) == Undeliverable(Obstacle.REJECTED)
    assert "msg_blocks_too_long" in caplog.text


async def test_a_dropped_connection_is_left_for_the_bot_to_retry(world):
    world.slack.hang_up_on_next("chat.update")
    assert await edit_failure(world) == Undeliverable(Obstacle.BUSY)
    assert len(world.slack.calls_to("chat.update")) == 1


async def test_a_call_that_is_never_answered_times_out(make_world, monkeypatch):
    world = await make_world()
    monkeypatch.setattr(api, "TIME_OUT", 0.05)
    async with api.open_api(world.slack.api_url) as opened, world.slack.holding(RESPONSE_URL):
        with pytest.raises(api.Failure) as raised:
            await opened.respond(world.typing("alice", "").response_url, {"text": "Hello"})
    assert raised.value.passing


async def test_slack_fetches_pictures_from_the_bots_own_server(make_world):
    world = await make_world(pictures=True)
    await world.connect()
    [board] = await world.type("alice", "play easy")
    [after] = await world.press("alice", board, "C 4")
    first, second = (read(each.raw.blocks, str).picture for each in (board, after))
    assert first.startswith(PUBLIC_URL)
    assert second.startswith(PUBLIC_URL)
    assert first != second


async def test_a_picture_that_slack_cannot_fetch_gives_way_to_text(make_world, caplog):
    world = await make_world(pictures=True)
    await world.connect()
    world.slack.forwarding.clear()
    [board] = await world.type("alice", "play easy")
    [after] = await world.press("alice", board, "C 4")
    assert has_text_board(board)
    assert has_text_board(after)
    assert [each[0] for each in world.take_refusals()] == ["chat.postMessage", RESPONSE_URL]
    assert "MANCALA_PUBLIC_URL" in caplog.text


async def test_a_rate_limit_is_not_blamed_on_the_picture(make_world):
    world = await make_world(pictures=True)
    await world.connect()
    world.slack.fail_next("chat.postMessage", "ratelimited", status=429, retry_after=5)
    await world.type("alice", "play easy")
    await world.rig.pass_time(5)
    [board] = world.messages()
    assert read(board.raw.blocks, str).picture
