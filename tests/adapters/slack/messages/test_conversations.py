import pytest

from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import say
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from harness.slack.workspace import TEAM, Room
from tests.steps import private, public, resign, sow, start_game, with_old_buttons

HELLO = Screen(say("Hello"))


def general(world):
    return Venue("slack", TEAM, world.workspace.channel("general").id)


async def obstacle_of(call):
    with pytest.raises(Undeliverable) as raised:
        await call
    return raised.value.obstacle


async def test_a_message_is_deleted_once(world):
    outlet, venue = world.chat.outlet, general(world)
    message = await outlet.post(venue, HELLO, "key")
    world.slack.fail_next("chat.delete", status=503)
    assert await obstacle_of(outlet.retire(venue, message, HELLO)) is Obstacle.BUSY
    await outlet.retire(venue, message, HELLO)
    assert world.messages() == []
    assert await obstacle_of(outlet.retire(venue, message, HELLO)) is Obstacle.MESSAGE_GONE
    assert world.take_refusals() == [("chat.update", "message_not_found")]


async def test_a_direct_message_arrives_unless_it_is_shut_out(world):
    arguments = (general(world), world.workspace.user("bob").id, HELLO, "key")
    await world.chat.outlet.post_direct(*arguments)
    world.shut_directs("bob")
    assert await obstacle_of(world.chat.outlet.post_direct(*arguments)) is Obstacle.NO_PERMISSION
    assert [each.text for each in world.directs("bob")] == ["Hello"]
    assert len(world.slack.calls_to("conversations.open")) == 1


async def test_a_challenge_from_the_messages_tab_is_played_in_a_group_with_the_bot(world):
    own = world.workspace.direct_with(world.workspace.user("alice")).name
    offer = public(await world.command("alice", "challenge", own, user="bob", side="south"))
    assert (offer.channel, offer.pinged) == ("alice--bob", ("bob",))
    assert "A 4" in public(await world.press("bob", offer, "Accept")).controls


async def test_without_the_scope_no_group_is_asked_for(make_world):
    world = await make_world()
    world.slack.scopes.remove("mpim:write")
    await world.connect()
    users = [world.workspace.user(name).id for name in ("alice", "bob")]
    opening = world.chat.outlet.open_group(general(world), users)
    assert await obstacle_of(opening) is Obstacle.NO_PERMISSION
    assert world.slack.calls_to("conversations.open") == []


async def test_only_a_persons_own_conversation_with_the_bot_is_direct(world, monkeypatch):
    requests = []

    async def note(request, _words):
        requests.append((request.direct, request.reply_only))

    monkeypatch.setattr(world.rig.chat, "typed", note)
    own = world.workspace.direct_with(world.workspace.user("alice"))
    world.add_private_chat("pair", "alice", "bob")
    world.add_private_chat("trio", "alice", "bob", "carol")
    world.slack.fail_next("conversations.open", status=503)
    for channel in (own.name, own.name, "pair", "trio", "general"):
        await world.type("alice", "help", channel)
    unknown = (False, False)
    assert requests == [unknown, (True, False), (False, True), unknown, unknown]


@pytest.mark.parametrize("room", [Room.DM, Room.GROUP_DM, Room.PRIVATE, Room.PUBLIC])
async def test_a_game_without_the_bot_outlasts_a_restart_and_its_response_urls(world, room):
    world.slack.scopes.remove("chat:write.public")
    world.workspace.channel("den", room, has_bot=False)
    board = await sow(world, await start_game(world, channel="den"), "A")
    tried = [method for method, _ in world.take_refusals() if method.startswith("chat.")]
    assert tried == ([] if room is Room.DM else ["chat.postMessage"])
    world.expire_replies()
    await world.restart()
    ended = await resign(world, "alice", await sow(world, board, "a"))
    assert "resigned" in ended.text
    assert {method for method, _ in world.take_refusals()} <= {"conversations.info"}
    assert world.messages("den") == [ended]


async def test_a_modal_reaches_a_conversation_without_the_bot_after_a_restart(world):
    world.add_private_chat("dm", "alice", "bob")
    board = await start_game(world, channel="dm")
    question = private(await world.press("alice", with_old_buttons(board), "Resign"), "alice")
    await world.restart()
    ended = public(await world.press("alice", question, "Yes, resign"))
    assert (ended.channel, "resigned" in ended.text) == ("dm", True)


async def test_a_modal_that_outlived_its_response_url_still_answers(world):
    world.add_private_chat("dm", "alice", "bob")
    board = await start_game(world, channel="dm")
    question = private(await world.press("alice", with_old_buttons(board), "Resign"), "alice")
    world.expire_replies()
    assert (
        "You resigned" in private(await world.press("alice", question, "Yes, resign"), "alice").text
    )
    await world.press("bob", board, "A 4")
    assert "resigned" in world.messages("dm")[-1].text
