"""A whole channel takes one side against the computer."""

import asyncio

import pytest

from bot.service.audit import audit
from tests.steps import browse, pit, private, public


async def together(world, **options):
    return public(await world.command("alice", "play", level="easy", together=True, **options))


def moves(rig):
    return rig.query("SELECT moves FROM games")[0][0].split()


async def vote(world, board, **votes):
    for who, letter in votes.items():
        await world.press(who, world.latest(board), pit(world.latest(board), letter))
    return world.latest(board)


async def test_the_move_with_most_votes_is_played_when_the_time_is_up(world, rig):
    board = await together(world, vote="30s")
    await rig.pass_time(3600)  # the time runs only from the first vote
    board = await vote(world, board, alice="A", bob="C", carol="C")
    assert "C ×2 · A ×1" in board.text
    await rig.pass_time(29)
    assert moves(rig) == []
    await world.restart()
    await rig.pass_time(1)
    assert moves(rig) == ["C"]
    [board] = world.messages()
    assert "Everyone sowed C" in board.text


async def test_a_vote_can_be_changed_and_a_tie_goes_to_the_earliest(terminal, rig):
    board = await vote(terminal, await together(terminal), alice="A", bob="D")
    assert "You voted for C." in private(await terminal.type("alice: c"), "alice").text
    await rig.pass_time(5)
    assert "D ×1 · C ×1" in terminal.latest(board).text
    await rig.pass_time(55)
    assert moves(rig)[0] == "D"


async def test_the_move_comes_at_once_when_the_last_voters_are_all_back(terminal, rig):
    board = await vote(terminal, await together(terminal), bob="C", carol="C")
    await rig.pass_time(60)
    await vote(terminal, board, dave="F", bob="F")
    assert moves(rig) == ["C"]
    await vote(terminal, board, carol="A")
    assert moves(rig)[:2] == ["C", "F"]


async def test_300_voters_cost_an_edit_every_few_seconds(terminal, rig, monkeypatch):
    board, edits = await together(terminal), []
    edited = rig.service.boards.edited

    async def counted(*arguments):
        edits.append(rig.now)
        await edited(*arguments)

    monkeypatch.setattr(rig.service.boards, "edited", counted)
    for second in range(30):
        crowd = (terminal.press(f"v{second}x{n}", board, "C 4") for n in range(10))
        await asyncio.gather(*crowd)
        await rig.pass_time(1)
    await rig.pass_time(5)
    assert "C ×300" in terminal.latest(board).text
    assert len(edits) <= 3 + 35 // 5


async def test_only_its_starter_or_a_moderator_ends_it(world, rig):
    if world.EVERYONE_MANAGES:
        pytest.skip("everyone is a moderator")
    board = await vote(world, await together(world), bob="C")
    assert not {"Resign", "Abort"} & {*(await browse(world, "bob", board, "More")).controls}
    assert "who started" in private(await world.command("bob", "resign", number=1), "bob").text
    world.make_moderator("carol")
    await world.press("carol", await browse(world, "carol", board, "More", "Abort"), "Yes, abort")
    assert rig.query("SELECT count(*) FROM votes") == [(0,)]


async def test_it_counts_in_nobodys_stats_and_anyone_can_start_the_next(terminal, rig):
    board = await together(terminal, vote="10s")
    assert "already playing" in private(await terminal.type("bob: play together"), "bob").text
    for line in ("hint", "takeback"):
        assert "has no hints" in private(await terminal.type(f"alice: {line}"), "alice").text
    await terminal.type("alice: resign")
    await terminal.type("alice: yes")
    assert "No games yet" in private(await terminal.type("alice: stats"), "alice").text
    again = public(await terminal.press("bob", terminal.latest(board), "Rematch"))
    assert "10 seconds after the first vote" in again.text
    assert (await audit(rig.service.games)).faults == []


async def test_it_is_started_by_buttons(world):
    menu = private(await world.command("alice", "menu"), "alice")
    labels = "Play the computer", "Options", "Together", "10 minutes", "Done"
    screen = await browse(world, "alice", menu, *labels)
    [board] = [m for m in await world.press("alice", screen, "Easy 🐣") if not m.private_to]
    assert "10 minutes after the first vote" in board.text


async def test_in_intermedium_people_propose_paths_and_vote_on_those(terminal, rig):
    board = await together(terminal, game="intermedium")
    await terminal.type("bob: c4 ne ne se sw")
    await terminal.press("carol", terminal.latest(board), "×1 c4-d5-e6-f5-e4")
    assert "×2 c4-d5-e6-f5-e4" in terminal.latest(board).controls
    await rig.pass_time(60)
    assert moves(rig)[0] == "c4-d5-e6-f5-e4"


async def test_a_forgotten_voters_vote_goes_with_them(terminal, rig):
    await vote(terminal, await together(terminal), bob="C")
    await terminal.type("bob: forget-me")
    await terminal.type("bob: yes")
    await rig.pass_time(60)
    assert moves(rig) == []
    assert "Anyone can vote" in terminal.messages()[0].text


@pytest.mark.parametrize("time", ["5s", "2d"])
async def test_a_vote_time_out_of_range_is_refused(terminal, time):
    assert (
        "from 10s to 1d" in private(await terminal.type(f"alice: play vote:{time}"), "alice").text
    )


async def test_an_abandoned_game_makes_way_and_only_its_starter_moves_the_board(terminal, rig):
    board = await together(terminal)
    await terminal.type("bob: board")
    assert [each.id for each in terminal.messages()] == [board.id]
    await rig.pass_time(4 * 86400)
    await terminal.type("bob: play together")
    assert rig.query("SELECT reason FROM games") == [("aborted",), (None,)]
