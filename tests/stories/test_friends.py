from tests.rig import DAY
from tests.steps import (
    browse,
    pits,
    private,
    public,
    quick_win,
    recorded_moves,
    resign,
    rows_of,
    sow,
    start_game,
    under_more,
)


async def test_a_challenge_becomes_a_game_a_result_and_a_place_on_the_leaderboard(world):
    offer = public(await world.command("alice", "challenge", user="bob", side="south"))
    assert offer.pinged == ("bob",)
    assert list(offer.controls) == ["Accept", "Decline", "More", "New game"]
    assert offer.figure

    board = public(await world.press("bob", offer, "Accept"))
    assert "🔵 alice 0 – 0 bob 🟥" in board.text
    assert "alice to move" in board.text
    assert pits(board) == ["A 4", "B 4", "C 4", "D 4", "E 4", "F 4"]
    assert board.figure

    end = await sow(world, board, recorded_moves("kalah", "south"))
    assert [message.id for message in world.messages()] == [offer.id]
    assert "Final sweep" in end.text
    assert end.text.startswith("🏆 alice beats bob 25–23")
    assert end.text.splitlines()[2] == "alice 1066 (+266) · bob 771 (−29)"
    assert list(end.controls) == ["Rematch", "Review", "More", "New game"]

    ladder = private(await world.command("bob", "leaderboard"), "bob")
    assert rows_of(ladder)[1:] == ["🥇 alice 1066 · 1W 0L", "🥈 bob 771 · 0W 1L ← you"]
    stats = private(await world.command("bob", "stats", user="alice"), "bob")
    kalah = await browse(world, "bob", stats, "Kalah")
    assert {"Rating: 1066, peak 1066", "As South: 1W 0L", "Against you: 1W 0L"} <= {*rows_of(kalah)}


async def test_the_board_tells_what_just_happened(world):
    board = await sow(world, await start_game(world), "C")
    assert "alice sowed C, moves again." in board.text
    board = await sow(world, board, "F")
    assert "alice sowed C then F." in board.text
    assert pits(board) == ["f 4", "e 4", "d 5", "c 5", "b 5", "a 5"]
    board = await sow(world, board, "bfA")
    assert "alice sowed A, captured 6 by ending in empty F." in board.text


async def test_a_move_can_be_typed(world):
    await start_game(world)
    assert "alice sowed C" in public(await world.command("alice", "move", move="３")).text


async def test_a_challenge_blocks_nobody_and_expires(world):
    offer = public(await world.command("alice", "challenge", user="bob"))
    await start_game(world, "bob", "alice")
    await world.rig.pass_time(DAY)
    assert offer.id not in [message.id for message in world.messages()]
    assert "has expired" in private(await world.press("bob", offer, "Accept"), "bob").text


async def test_resigning_is_confirmed_and_an_early_end_is_unrated(world):
    board = await start_game(world)
    question = private(await world.command("alice", "resign"), "alice")
    assert await world.press("alice", question, "No, keep playing") == []
    end = await resign(world, "alice", board)
    assert "bob beats alice\nalice resigned." in end.text
    assert "before both sides had moved twice" in end.text
    assert pits(end) == []


async def test_a_casual_game_moves_no_rating(world):
    end = await quick_win(world, "alice", "bob", casual=True)
    assert end.text == "🏆 alice beats bob\nbob resigned."
    assert "Nobody is on it" in private(await world.command("bob", "leaderboard"), "bob").text


async def test_a_rematch_swaps_sides_once_both_agree(world):
    end = await quick_win(world, "alice", "bob")
    end = public(await world.press("bob", end, "Rematch"))
    assert ("@alice, bob wants a rematch" in end.text, end.pinged) == (True, ("alice",))
    assert "opponent must agree" in private(await world.press("bob", end, "Rematch"), "bob").text
    await world.press("alice", end, "Rematch")
    old, new = world.messages()
    assert "Rematch" not in old.controls
    assert "🔵 bob" in new.text
    assert "already started" in private(await world.press("bob", end, "Rematch"), "bob").text


async def test_a_command_that_could_mean_two_games_asks_which(world):
    first = await start_game(world)
    second = await start_game(world, "alice", "carol")
    listed = private(await world.command("alice", "games"), "alice")
    assert listed.text.count("your move") == 2

    question = private(await world.command("alice", "move", move="a"), "alice")
    label = f"#{second.game} Kalah with carol"
    assert public(await world.press("alice", question, label)).id == second.id
    assert public(await world.command("alice", "move", move="a")).id == first.id

    assert len(private(await world.command("alice", "resign"), "alice").controls) == 2
    question = private(await world.command("alice", "resign", number=first.game), "alice")
    assert "against bob" in question.text


async def test_ratings_are_kept_for_each_channel_and_for_the_server(world):
    await quick_win(world, "alice", "bob")
    await quick_win(world, "alice", "carol", channel="lounge")
    here = private(await world.command("alice", "leaderboard"), "alice")
    assert "🥇 alice 1066 · 1W 0L ← you" in rows_of(here)
    assert "carol" not in here.text
    everywhere = await browse(world, "alice", here, "More", "All channels")
    assert everywhere.id == here.id
    assert "2W 0L" in everywhere.text
    assert "carol" in public(await under_more(world, "alice", everywhere, "Share")).text


async def test_the_rules_are_private_illustrated_pages(world):
    page = private(
        await under_more(world, "carol", await start_game(world), "How to play"), "carol"
    )
    following = private(await world.press("carol", page, "Next"), "carol")
    assert following.id == page.id
    assert "A move" in following.text
    assert following.figure != page.figure
