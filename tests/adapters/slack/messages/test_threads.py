import pytest


@pytest.fixture
async def threaded(world):
    """A game's heading, and its board."""
    world.promote("alice")
    await world.type("alice", "settings threads on")
    [offer] = await world.type("alice", f"challenge {world.mention('bob')} south")
    return await world.press("bob", offer, "Accept")


async def test_each_game_gets_a_thread_and_is_played_there(world, threaded):
    heading, board = threaded
    assert (heading.raw.thread, heading.controls) == (None, {})
    assert board.raw.thread == heading.id
    await world.restart()
    [moved] = await world.press("alice", board, "A 4")
    assert moved.id == board.id
    next_heading, next_board = await world.type("alice", "play")
    assert next_board.raw.thread == next_heading.id != heading.id


async def test_a_press_in_a_thread_is_answered_in_that_thread(world, threaded):
    heading, board = threaded
    [refusal] = await world.press("carol", board, "A 4")
    assert (refusal.private_to, refusal.raw.thread) == ("carol", heading.id)
