import pytest

from adapters.discord.failures import REFUSAL_COOLDOWN
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import SHUT_DMS_COOLDOWN, DiscordOutlet
from adapters.discord.roster import Roster
from bot.chat.platform import Undeliverable
from bot.chat.screen import Figure, Screen
from bot.chat.text import joined
from bot.games.catalogue import DEFAULT
from bot.render.scenes import scene_of, text_of
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from tests.adapters.discord.steps import requests, start_game, uploads

POSTS = "/channels/*/messages"
EDITS = "/channels/*/messages/*"
SCENE = scene_of(DEFAULT.start)
WORDS = Screen(joined("", ["hello"]))


@pytest.fixture
def outlet(world):
    return DiscordOutlet(world.client, MessageBuilder(), Roster(world.client))


@pytest.fixture
def venue(world):
    return Venue("discord", str(world.guild.id), str(world.channel("general")))


async def test_a_board_is_a_png_with_alt_text(world):
    board = await start_game(world)
    (picture,) = board.raw.attachments
    assert world.backend.cdn.get(picture["url"]).startswith(b"\x89PNG")
    assert "A 4" in picture["description"]


async def test_a_message_can_be_deleted_once(world, outlet, venue):
    message = await outlet.post(venue, WORDS, "key")
    await outlet.delete(venue, message)
    assert world.messages() == []
    with pytest.raises(Undeliverable) as raised:
        await outlet.delete(venue, message)
    assert raised.value.obstacle is Obstacle.MESSAGE_GONE


async def test_a_direct_message_reaches_only_that_person(world, outlet, venue):
    await outlet.post_direct(venue, str(world.member("bob").id), WORDS, "key")
    assert [each.text for each in world.directs("bob")] == ["hello"]
    assert world.messages() == []


async def test_shut_direct_messages_are_not_tried_again_soon(world, outlet, venue, skip_time):
    async def attempts():
        with pytest.raises(Undeliverable) as raised:
            await outlet.post_direct(venue, str(world.member("bob").id), pictured, "key")
        assert raised.value.obstacle is Obstacle.NO_PERMISSION
        return len(requests(world, "POST", POSTS))

    pictured = Screen(WORDS.text, Figure(SCENE, "A board"))
    world.shut_directs("bob")
    assert [await attempts(), await attempts()] == [1, 1]
    skip_time(SHUT_DMS_COOLDOWN + 1)
    assert await attempts() == 2
    await outlet.post_direct(venue, str(world.member("carol").id), WORDS, "key")
    assert world.directs("carol")


async def test_an_outage_does_not_count_as_shut_direct_messages(world, outlet, venue):
    bob = str(world.member("bob").id)
    world.env.inject_error("POST", POSTS, status=503)
    with pytest.raises(Undeliverable):
        await outlet.post_direct(venue, bob, WORDS, "key")
    await outlet.post_direct(venue, bob, WORDS, "key")
    assert len(world.directs("bob")) == 1


async def test_without_attach_files_no_upload_is_even_tried(world):
    world.deny("general", "attach_files")
    board = await start_game(world)
    assert board.figure == str(text_of(SCENE))
    await world.command("alice", "move", move="a")
    await world.command("alice", "board")
    await world.command("alice", "rules")
    assert uploads(world) == []


async def test_boards_follow_the_permission_as_it_changes(world):
    board = await start_game(world)
    world.deny("general", "attach_files")
    await world.command("alice", "move", move="a")
    assert "```" in board.raw.content
    assert board.raw.attachments == []
    world.deny("general")
    await world.command("bob", "board")
    assert world.messages()[-1].raw.attachments


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (413, 40005)])
async def test_a_refused_picture_becomes_text_and_is_not_tried_again_soon(world, status, code):
    world.env.inject_error("POST", POSTS, status=status, code=code)
    (board,) = await world.command("alice", "play")
    assert board.figure == str(text_of(SCENE))
    await world.command("alice", "board")
    assert len(uploads(world)) == 1
    await world.env.advance_time(REFUSAL_COOLDOWN + 1)
    await world.command("alice", "board")
    assert world.messages()[-1].raw.attachments


async def test_a_picture_that_cannot_be_drawn_becomes_text(world, monkeypatch, logged_errors):
    async def broken(scene):
        raise MemoryError

    monkeypatch.setattr("bot.chat.pictures.PAINTER.draw", broken)
    (board,) = await world.command("alice", "play")
    assert board.figure == str(text_of(SCENE))
    assert len(logged_errors()) == 1


async def test_overlong_words_give_way_to_the_board(world, outlet, venue):
    screen = Screen(joined("", ["*" * 3000]), Figure(SCENE, "a" * 2000))
    await outlet.post(venue, screen, "one")
    world.deny("general", "attach_files")
    await outlet.post(venue, screen, "two")
    assert [m.figure for m in world.messages()] == ["a" * 1023 + "…", str(text_of(SCENE))]


async def test_a_channel_the_bot_may_not_write_in_is_explained_once(world, rig):
    world.deny("general", "send_messages")
    (refusal,) = await world.command("alice", "challenge", user="bob")
    assert "not allowed to post" in refusal.text
    await rig.pass_time(3600)
    assert len(requests(world, "POST", POSTS)) == 1


async def test_a_deleted_board_is_posted_again(world):
    board = await start_game(world)
    world.backend.delete_message(world.channel("general"), int(board.id))
    await world.command("alice", "move", move="a")
    (again,) = world.messages()
    assert again.id != board.id
    assert "sowed A" in again.text


async def test_a_board_in_an_archived_thread_is_posted_again_there(world):
    thread = world.add_thread("match")
    await start_game(world, thread)
    world.env.inject_error("PATCH", EDITS, status=400, code=50083)
    await world.command("alice", "move", move="a")
    assert ["sowed A" in m.text for m in world.messages(thread)] == [True]


async def test_a_retried_post_has_the_same_nonce(world, rig):
    world.env.inject_error("POST", POSTS, status=503)
    await world.command("alice", "play")
    await rig.pass_time(60)
    first, second = (request.json for request in requests(world, "POST", POSTS))
    assert first["nonce"] == second["nonce"]
    assert world.messages()[0].raw.attachments


@pytest.mark.parametrize(
    ("status", "code", "obstacle"),
    [
        (404, 10003, Obstacle.CHANNEL_GONE),
        (404, 10008, Obstacle.MESSAGE_GONE),
        (429, 30046, Obstacle.MESSAGE_GONE),
        (400, 50083, Obstacle.MESSAGE_GONE),
        (403, 50001, Obstacle.NO_PERMISSION),
        (403, 160005, Obstacle.NO_PERMISSION),
        (400, 50035, Obstacle.REJECTED),
        (401, 0, Obstacle.BUSY),
        (429, 0, Obstacle.BUSY),
        (502, 0, Obstacle.BUSY),
    ],
)
async def test_each_error_is_an_obstacle(world, outlet, venue, caplog, status, code, obstacle):
    world.env.inject_error("PATCH", EDITS, status=status, code=code, message="The detail")
    with pytest.raises(Undeliverable) as raised:
        await outlet.edit(venue, "1", WORDS)
    assert raised.value.obstacle is obstacle
    assert ("The detail" in caplog.text) == (obstacle is Obstacle.REJECTED)


@pytest.mark.parametrize(
    ("status", "code", "obstacle"),
    [
        (400, 50083, Obstacle.NO_PERMISSION),
        (403, 50001, Obstacle.NOT_INVITED),
        (403, 50278, Obstacle.NOT_INVITED),
    ],
)
async def test_some_errors_mean_more_on_a_post(world, outlet, venue, status, code, obstacle):
    world.env.inject_error("POST", POSTS, status=status, code=code)
    with pytest.raises(Undeliverable) as raised:
        await outlet.post(venue, WORDS, "key")
    assert raised.value.obstacle is obstacle
