import pytest

from adapters.discord.failures import REFUSAL_COOLDOWN
from adapters.discord.messages import MessageBuilder
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.roster import Roster
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from tests.adapters.discord.steps import requests, start_game
from tests.steps import public

THREADS = "/channels/*/messages/*/threads"


async def want_threads(world, channel="general"):
    world.promote("alice")
    (saved,) = await world.command("alice", "settings", channel, change="threads on")
    assert "A thread for each game: On" in saved.text


async def play(world, channel="general"):
    return await world.command("alice", "play", channel, level="easy")


async def open_thread(world, message, title):
    venue = Venue("discord", str(world.guild.id), str(world.channel("general")))
    return await DiscordOutlet(world.client, MessageBuilder(), Roster(world.client)).open_thread(
        venue, message.id, title
    )


async def test_each_game_gets_a_thread_and_is_played_there(world):
    await want_threads(world)
    (offer,) = await world.command("alice", "challenge", user="bob", side="south")
    heading, board = await world.press("bob", offer, "Accept")
    assert (heading.id, heading.controls) == (offer.id, {})
    assert board.channel == "Kalah #1"
    assert world.channel(board.channel) == int(heading.id)
    await world.restart()
    (moved,) = await world.press("alice", board, "A 4")
    assert moved.id == board.id
    _, second = await play(world)
    assert second.channel == "Kalah #2"
    assert len(world.messages()) == 2


async def test_a_long_title_is_cut(world):
    thread = await open_thread(world, await start_game(world), "種" * 150)
    assert world.backend.get_channel(int(thread)).name == "種" * 99 + "…"


async def test_a_thread_that_exists_already_is_used(world):
    board = await start_game(world)
    world.env.inject_error("POST", THREADS, status=400, code=160004)
    assert await open_thread(world, board, "Again") == board.id


async def test_a_rate_limit_is_worth_retrying(world):
    board = await start_game(world)
    world.env.inject_error("POST", THREADS, status=429, code=0)
    with pytest.raises(Undeliverable) as raised:
        await open_thread(world, board, "Later")
    assert raised.value.obstacle is Obstacle.BUSY


@pytest.mark.parametrize(
    "permission", ["create_public_threads", "send_messages_in_threads", "read_message_history"]
)
async def test_without_permission_the_game_stays_in_the_channel_unasked(world, permission):
    await want_threads(world)
    world.deny("general", permission)
    (board,) = await play(world)
    assert (board.channel, "A 4" in board.controls) == ("general", True)
    assert requests(world, "POST", THREADS) == []


async def test_a_direct_message_has_no_threads(world):
    direct = world.add_direct("alice")
    await want_threads(world, direct)
    (board,) = await play(world, direct)
    assert "A 4" in board.controls
    assert requests(world, "POST", THREADS) == []


async def test_after_a_refusal_discord_is_not_asked_again_for_a_while(world):
    await want_threads(world)
    world.env.inject_error("POST", THREADS, status=403, code=50013)
    for _ in range(2):
        (board,) = await play(world)
        assert "A 4" in board.controls
    assert len(requests(world, "POST", THREADS)) == 1
    await world.env.advance_time(REFUSAL_COOLDOWN + 1)
    _, board = await play(world)
    assert board.channel != "general"


async def test_a_tournaments_board_moves_beside_its_card_if_its_thread_is_deleted(world, rig):
    card = public(await world.command("alice", "tournament new"))
    for who, label in (("alice", "Join"), ("bob", "Join"), ("alice", "Start")):
        await world.press(who, card, label)
    await rig.pass_time(1)
    [board] = world.in_threads()
    world.backend.delete_channel(world.channel(board.channel))
    await world.command("alice", "board")
    await rig.pass_time(1)
    assert [each.game for each in world.messages()] == [None, board.game]


async def test_a_tournaments_boards_wait_for_a_thread_that_must_be_retried(world, rig, caplog):
    card = public(await world.command("alice", "tournament new"))
    for who in ("alice", "bob"):
        await world.press(who, card, "Join")
    world.env.inject_error("POST", THREADS, status=429, code=0)
    await world.press("alice", card, "Start")
    for _ in range(3):
        await rig.pass_time(5)
    assert len(world.in_threads()) == 1
    assert [each.game for each in world.messages()] == [None]
    assert "ERROR" not in {record.levelname for record in caplog.records}


async def test_a_board_that_heads_a_thread_stays_as_a_link_when_the_game_moves(world):
    board = await start_game(world)
    await world.client.http.start_thread_with_message(
        world.channel("general"), int(board.id), name="Chat", auto_archive_duration=60
    )
    await world.env.settle()
    await world.command("alice", "board")
    old, new = world.messages()
    assert (old.id, old.controls) == (board.id, {})
    assert f"/{new.id}" in old.raw.content
