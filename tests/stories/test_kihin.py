from tests.steps import pits, private, public, recorded_moves, rows_of, start_game


async def take(world, board, move):
    """South takes North's cups, which have small letters."""
    label = next(label for label in board.controls if label.startswith(f"{move} "))
    return public(await world.press("alice" if move.islower() else "bob", board, label))


async def test_north_chooses_the_gap_and_then_south_takes_one_of_norths_cups(world):
    board = await start_game(world, game="kihin")
    assert "Choose which hollow is left without a cup.\n🟥 bob to move" in board.text
    board = await take(world, board, "E")
    assert "bob left the gap at E." in board.text
    assert "Take a cup from your opponent's row.\n🔵 alice to move" in board.text
    assert pits(board) == ["f 4", "e 4", "d 4", "c 4", "b 4", "a 4"]


async def test_the_narration_says_who_harvested(world):
    board = await start_game(world, game="kihin")
    for move in "Ac":
        board = await take(world, board, move)
    assert "alice took cup c, harvested 2 (6 faced 4)." in board.text
    assert (
        "The cup in A is empty" in private(await world.command("bob", "move", move="1"), "bob").text
    )


async def test_the_narration_says_when_the_mover_has_paid_the_opponent(world):
    board = await start_game(world, game="kihin")
    for move in "Fd":
        board = await take(world, board, move)
    assert "alice took cup d.\n" in board.text
    board = await take(world, board, "A")
    assert "bob took cup A, paid alice 6 (6 faced 0)." in board.text


async def test_a_whole_game_counts_on_kihins_own_ladder(world):
    board = await start_game(world, game="kihin")
    for number, move in enumerate(recorded_moves("kihin", "south")):
        if number == 5:
            await world.restart()
        board = await take(world, board, move)
    assert "alice beats bob 25–13" in board.text
    ladder = private(await world.command("bob", "leaderboard", game="kihin"), "bob")
    assert "🥇 alice 1075 · 1W 0L" in rows_of(ladder)
    assert "Nobody is on it" in private(await world.command("bob", "leaderboard"), "bob").text
    assert "Kihin" in private(await world.command("bob", "stats"), "bob").text


async def test_outside_rated_games_a_cup_says_where_it_ends_and_who_is_paid(world):
    await world.command("alice", "play", level="easy", game="kihin")
    world.rig.query("UPDATE games SET start = '2,-,1,1,4,2,12/1,2,5,5,3,0,11 s', moves = ''")
    board = public(await world.command("alice", "board"))
    assert pits(board) == [
        "e 3 → E you +3",
        "d 5 → S",
        "c 5 → S",
        "b 2 → D they +3",
        "a 1 → C they +3",
    ]
    assert "took cup e" in public(await world.command("alice", "move", move="e 3 → E you +3")).text
