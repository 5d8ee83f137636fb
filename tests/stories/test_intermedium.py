from tests.steps import private, public, start_game


async def walk(world, draft, *labels):
    for label in labels:
        following = private(await world.press("alice", draft, label), "alice")
        assert draft.private_to is None or following.id == draft.id
        draft = following
    return draft


async def test_a_path_is_entered_in_private_a_step_at_a_time_and_survives_a_restart(world):
    board = await start_game(world, game="intermedium")
    draft = await walk(world, board, "c4 ×4")
    assert "4 pieces to drop" in draft.text
    assert list(draft.controls) == ["↖ b5", "↗ d5", "↙ b3", "↘ d3", "Back", "Cancel"]

    draft = await walk(world, draft, "↗ d5", "↖ c6", "Back", "↗ e6")
    assert draft.slots[:4] == ("↖ d7", "↗ f7", "↙", "↘ f5")
    await world.restart()
    draft = await walk(world, draft, "↘ f5", "↙ e4")
    assert draft.text == "Your path: c4-d5-e6-f5-e4.\nThis captures nothing."

    [after] = await world.press("alice", draft, "Confirm")
    assert (after.id, "alice sowed c4-d5-e6-f5-e4." in after.text) == (board.id, True)
    assert "c7 ×4" in after.controls


async def test_a_draft_can_go_back_to_the_stacks_or_be_cancelled(world):
    board = await start_game(world, game="intermedium")
    draft = await walk(world, board, "c4 ×4", "Back", "g2 ×4")
    assert draft.slots[:4] == ("↖ f3", "↗", "↙ f1", "↘")
    assert await world.press("alice", draft, "Cancel") == []
    assert world.latest(board) == board


async def test_only_the_mover_can_draft_and_a_draft_goes_stale(world):
    board = await start_game(world, game="intermedium")
    assert "isn't your turn" in private(await world.press("bob", board, "c4 ×4"), "bob").text
    draft = await walk(world, board, "c4 ×4")
    typed = await world.command("alice", "move", move="E4 nw nw sw se")
    assert "sowed e4-d5-c6-b5-c4" in public(typed).text
    assert "moved on" in private(await world.press("alice", draft, "↗ d5"), "alice").text


async def test_a_bad_path_is_told_its_step_and_rule(world):
    await start_game(world, game="intermedium")
    answer = private(await world.command("alice", "move", move="c4 ne sw ne ne"), "alice")
    assert answer.text == (
        "Step 2 (c4) goes straight back to the cell just left. It could go to c6, e6, e4."
    )


async def test_a_typed_move_finds_the_game_that_it_is_written_for(world):
    kalah = await start_game(world)
    intermedium = await start_game(world, game="intermedium")
    assert public(await world.command("alice", "move", move="c4-d5-e6-f5-e4")).id == intermedium.id
    assert public(await world.command("alice", "move", move="c")).id == kalah.id


async def test_a_typed_path_that_stops_short_can_be_finished_with_the_arrows(world):
    await start_game(world, game="intermedium")
    draft = private(await world.command("alice", "move", move="c4 ne ne se"), "alice")
    assert "Step 4 is missing: a stack of 4 takes 4 steps." in draft.text
    assert "Confirm" in (await walk(world, draft, "↙ e4")).controls


async def test_a_path_that_captures_is_one_press_outside_rated_games(world):
    board = public(await world.command("alice", "play", level="easy", game="intermedium"))
    world.rig.query("UPDATE games SET start = 'a4:1,a6:1,d7:3,g2:2/a5:4,c9:2,g9:2 s'")
    board = public(await world.command("alice", "board"))
    draft = await walk(world, board, "d7 ×3")
    assert len(draft.controls) == 7
    assert "This captures 4 on a5." in (await walk(world, draft, "Path that takes 4")).text
