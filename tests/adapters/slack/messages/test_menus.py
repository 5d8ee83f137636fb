from tests.steps import start_game


async def test_a_boards_menu_is_redrawn_so_that_the_same_stack_can_be_picked_again(world):
    board = await start_game(world, game="intermedium")
    drawn = board.raw.version
    await world.press("alice", board, "c4 ×4")
    assert world.latest(board).raw.version > drawn
    assert world.slack.calls_to("chat.update") == []
