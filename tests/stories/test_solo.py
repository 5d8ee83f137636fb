"""Games against the computer, one after another, leave one board."""

import pytest

from bot.service.audit import audit
from bot.service.delivery.boards import Obstacle
from tests.rig import HOUR
from tests.steps import browse, public, quick_win, resign, sow


async def lost_game(world, who="alice", **options):
    await world.command(who, "play", level="easy", **options)
    boards = world.messages(options.get("channel", "general"))
    return await resign(world, who, max(boards, key=lambda each: each.game))


async def test_a_rematch_and_a_new_game_take_over_the_message(world, rig):
    first = await lost_game(world)
    second = public(await world.press("alice", first, "Rematch"))
    await resign(world, "alice", second)
    menu = await browse(world, "alice", world.latest(first), "New game", "Computer")
    await world.press("alice", menu, "Medium 🦊")
    [board] = world.messages()
    assert (second.id, board.id, board.game) == (first.id, first.id, 3)
    assert "🦊 Rusty (Medium)" in board.text
    assert (await audit(rig.service.games)).faults == []


async def test_a_board_that_may_be_out_of_sight_moves_down(world, rig):
    first = await lost_game(world)
    await rig.pass_time(HOUR)
    await world.command("alice", "play")
    await rig.pass_time(1)
    [board] = world.messages()
    assert (board.id != first.id, board.game) == (True, 2)


async def test_no_other_board_is_taken(world):
    await quick_win(world, "alice", "bob")
    await lost_game(world, "bob")
    await world.command("alice", "play")
    await world.command("alice", "play")
    assert [each.game for each in world.messages()] == [1, 2, 3, 4]


async def test_a_late_press_for_the_old_game_leaves_the_new_one_alone(world):
    first = await lost_game(world)
    await world.command("alice", "play")
    await world.press("alice", first, "More")
    [board] = world.messages()
    assert (board.game, "alice sowed" in (await sow(world, board, "A")).text) == (2, True)


async def test_a_rematch_reuses_the_board_where_the_bot_can_only_reply(world):
    if not world.HAS_PRIVATE_CHATS:
        pytest.skip("the bot is in every channel")
    world.add_private_chat("ours", "alice", "bob")
    first = await lost_game(world, channel="ours")
    world.expire_replies()
    await world.press("alice", first, "Rematch")
    [board] = world.messages("ours")
    assert (board.id, board.game, "alice to move" in board.text) == (first.id, 2, True)


async def test_nor_does_one_after_the_old_game_has_been_posted_again(world):
    first = await lost_game(world)
    await world.command("alice", "play")
    await world.command("alice", "board", number=1)
    await world.press("alice", first, "More")
    assert sorted(each.game for each in world.messages()) == [1, 2]


async def test_a_failed_edit_for_the_old_game_leaves_the_new_one_a_board(terminal, rig):
    await lost_game(terminal)
    place = (await rig.service.games.game(1)).places[0]
    [board] = await rig.service.boards.of_game(1, place)
    await terminal.command("alice", "play")
    await rig.service.boards.failed(board, Obstacle.MESSAGE_GONE)
    await rig.pass_time(1)
    assert [each.game for each in terminal.messages()] == [2]


async def test_someone_whose_own_old_board_is_used_is_told(world):
    await lost_game(world, "bob")
    more = await browse(world, "bob", await lost_game(world, "alice"), "New game", "Computer")
    told = [each for each in await world.press("bob", more, "Easy 🐣") if each.private_to]
    assert [each.text for each in told] == ["The new game is on your last board."]
