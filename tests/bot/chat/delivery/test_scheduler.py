"""One job's failure, or one item's, stops no other."""

from bot.features.learn.service.puzzles import Puzzles
from bot.service.people import Venue
from storage.errors import StorageError
from tests.rig import DAY
from tests.steps import sow, start_game


async def fail(*_):
    raise StorageError("database or disk is full")


async def test_deadlines_pass_and_boards_are_shown_while_another_job_fails(
    terminal, rig, logged_errors, monkeypatch
):
    await sow(terminal, await start_game(terminal), "AaCc")
    monkeypatch.setattr(rig.service.computer, "waiting_games", fail)
    await rig.pass_time(3 * DAY)
    assert any("ran out of time" in each.text and each.figure for each in terminal.messages())
    assert "computer turns" in logged_errors()[0]


async def test_a_move_made_after_a_game_was_found_overdue_stands(terminal, rig):
    await start_game(terminal)
    rig.now += 3 * DAY
    rig.service.deadlines.note_heard("terminal", rig.now)
    assert await rig.service.deadlines.overdue("terminal") == [1]
    alice = await rig.service.people.meet(Venue("terminal", "local", "general"), "alice", "alice")
    await rig.service.moves.play(1, 1, alice, "A")
    await rig.service.deadlines.expire(1, "terminal")
    assert rig.query("SELECT phase FROM games") == [("playing",)]


async def test_the_daily_puzzle_is_posted_once_even_if_that_cannot_be_saved(
    terminal, rig, logged_errors, monkeypatch
):
    posts, transcript = [], terminal.terminal.transcript
    post = transcript.post
    monkeypatch.setattr(transcript, "post", lambda *sent: posts.append(sent) or post(*sent))
    with monkeypatch.context() as patch:
        patch.setattr(rig.service.use(Puzzles), "shown", fail)
        await terminal.command("alice", "settings", change="puzzle kalah")
        for _ in range(5):
            await rig.pass_time(61)
    assert len(logged_errors()) > 1
    await rig.pass_time(61)
    assert len(posts) == 1
    assert await rig.service.use(Puzzles).places_waiting("terminal", 10) == []


async def test_a_puzzle_that_cant_be_made_is_tried_once_for_all_channels(
    terminal, rig, monkeypatch, logged_errors
):
    async def fail(*_):
        raise RuntimeError("no worker")

    monkeypatch.setattr(rig.pool, "make_puzzle", fail)
    for channel in "abc":
        await terminal.command("alice", "settings", channel=channel, change="puzzle kalah")
    assert len(logged_errors()) == 1
