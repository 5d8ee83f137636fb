from tests.steps import pits, private, public, sow, start_game, under_more


async def test_a_draw_can_be_offered_declined_and_accepted(world):
    board = await sow(world, await start_game(world), "AaCc")
    board = public(await under_more(world, "alice", board, "Draw offer"))
    assert "alice offers a draw" in board.text
    assert (
        "your opponent" in private(await world.press("alice", board, "Accept draw"), "alice").text
    )
    board = public(await world.press("bob", board, "Decline"))
    assert (
        "declined your last request" in private(await world.command("alice", "draw"), "alice").text
    )

    board = public(await world.command("bob", "draw"))
    end = public(await world.press("alice", board, "Accept draw"))
    assert "and bob draw\nBoth players agreed." in end.text
    assert "alice 903 (+103)" in end.text


async def test_a_draw_offer_stands_until_the_opponent_moves(world):
    await start_game(world)
    board = await sow(world, public(await world.command("alice", "draw")), "A")
    assert "Accept draw" in board.controls
    assert "Accept draw" not in (await sow(world, board, "a")).controls


async def test_a_takeback_needs_a_casual_game_and_consent(world):
    await sow(world, await start_game(world, "carol", "dave"), "A", "carol")
    assert "only in casual" in private(await world.command("carol", "takeback"), "carol").text

    start = await start_game(world, casual=True)
    await sow(world, start, "Aa")
    board = public(await world.command("alice", "takeback"))
    board = public(await world.press("bob", board, "Accept takeback"))
    assert pits(board) == pits(start)
    assert "moved on" in private(await world.press("alice", start, "A 4"), "alice").text


async def test_against_the_computer_a_takeback_is_free(world):
    start = public(await world.command("alice", "play", level="easy"))
    assert "no move to take back" in private(await world.command("alice", "takeback"), "alice").text
    assert "plays on" in private(await world.command("alice", "draw"), "alice").text
    board = public(await under_more(world, "alice", await sow(world, start, "A"), "Takeback"))
    assert pits(board) == pits(start)
    assert world.rig.query("SELECT assisted FROM games") == [(1,)]


async def test_a_moderator_can_abort_a_game_in_their_channel(world):
    world.promote("mod")
    board = await sow(world, await start_game(world), "AaCc")
    answer = await world.command("mod", "abort", channel="lounge", number=1)
    assert "no game #1" in private(answer, "mod").text
    question = private(await world.command("mod", "abort"), "mod")
    assert "was aborted" in public(await world.press("mod", question, "Yes, abort")).text
    assert "Nobody is on it" in private(await world.command("bob", "leaderboard"), "bob").text
    assert pits(world.latest(board)) == []


async def test_a_player_can_abort_only_a_game_that_has_barely_begun(world):
    world.promote("bob")
    board = await sow(world, await start_game(world), "Aa")
    question = private(await under_more(world, "bob", board, "Abort"), "bob")
    if not world.EVERYONE_MANAGES:
        assert "moderator" in private(await world.command("carol", "abort"), "carol").text
    await sow(world, board, "Cc")
    assert "moderator" in private(await world.press("bob", question, "Yes, abort"), "bob").text
