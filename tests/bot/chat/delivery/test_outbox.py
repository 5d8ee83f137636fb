"""Boards converge, whatever the platform does meanwhile."""

import asyncio

import pytest

from adapters.terminal.transcript import PLATFORM
from bot.ai.workers.processes import SearchFailed
from bot.chat.platform import Undeliverable
from bot.service.clocks import AWAY_AFTER
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.errors import StorageError
from tests.rig import DAY, HOUR
from tests.steps import confirmed, private, public, sow, start_game, under_more


class Unreliable:
    """An outlet that refuses what it is told to, and counts its attempts."""

    def __init__(self, outlet):
        self.outlet = outlet
        self.refuse_posts = self.refuse_edits = None
        self.attempts = 0
        self.open = asyncio.Event()
        self.open.set()

    async def post(self, *arguments):
        await self._attempt(self.refuse_posts)
        return await self.outlet.post(*arguments)

    async def edit(self, *arguments):
        await self._attempt(self.refuse_edits)
        await self.outlet.edit(*arguments)

    async def _attempt(self, refusal):
        self.attempts += 1
        await self.open.wait()
        if refusal:
            raise Undeliverable(*refusal)


@pytest.fixture
def outlet(terminal, rig):
    outlet = Unreliable(terminal.terminal.transcript)
    rig.chat.connect(PLATFORM, outlet)
    return outlet


async def test_a_rate_limited_board_waits_and_then_shows_only_the_newest_state(
    terminal, rig, outlet
):
    board = await start_game(terminal)
    outlet.refuse_edits, outlet.attempts = (Obstacle.BUSY, 30), 0
    answer = private(await terminal.command("alice", "move", move="c"), "alice")
    assert answer.text == "You played C. That is saved, and the board will catch up shortly."
    outlet.refuse_edits = None
    await terminal.command("alice", "move", move="f")
    await rig.pass_time(29)
    assert outlet.attempts == 1
    await rig.pass_time(1)
    assert outlet.attempts == 2
    assert "sowed C then F" in terminal.latest(board).text


async def test_a_stale_press_repairs_a_board_that_had_fallen_behind(terminal, outlet):
    board = await start_game(terminal)
    outlet.refuse_edits = (Obstacle.NO_PERMISSION,)
    await terminal.command("alice", "move", move="c")
    assert "sowed C" in public(await terminal.press("alice", board, "A 4")).text


async def test_a_deleted_board_is_posted_anew(terminal, outlet):
    board = await start_game(terminal)
    outlet.refuse_edits = (Obstacle.MESSAGE_GONE,)
    again = public(await terminal.command("alice", "move", move="c"))
    assert again.id != board.id
    assert "sowed C" in again.text


async def test_a_forbidden_board_is_given_up_on_but_the_move_stands(terminal, rig, outlet):
    await start_game(terminal)
    outlet.refuse_edits, outlet.attempts = (Obstacle.NO_PERMISSION,), 0
    assert "not allowed" in private(await terminal.command("alice", "move", move="c"), "alice").text
    await rig.pass_time(AWAY_AFTER - 1)
    assert outlet.attempts == 1
    assert rig.query("SELECT moves FROM games") == [("C",)]


async def test_an_outage_is_not_retried_for_ever(terminal, rig, outlet):
    await start_game(terminal)
    outlet.refuse_edits = (Obstacle.BUSY,)
    await terminal.command("alice", "move", move="c")
    rig.query("UPDATE boards SET failures = 150")
    await rig.pass_time(HOUR)
    outlet.attempts = 0
    await rig.pass_time(DAY)
    assert outlet.attempts == 0


async def test_a_game_that_cannot_be_posted_is_withdrawn(terminal, outlet):
    outlet.refuse_posts = (Obstacle.NOT_INVITED,)
    assert "/invite @mancala" in private(await terminal.command("alice", "play"), "alice").text
    assert "no games" in private(await terminal.command("alice", "games"), "alice").text


async def test_the_old_board_lives_on_if_a_new_one_cannot_be_posted(terminal, outlet):
    board = await start_game(terminal)
    outlet.refuse_posts = (Obstacle.NO_PERMISSION,)
    assert "not allowed" in private(await terminal.command("alice", "board"), "alice").text
    assert public(await terminal.command("alice", "move", move="c")).id == board.id


async def test_a_slow_edit_is_followed_by_the_newest_state(terminal, rig, outlet):
    board = await start_game(terminal)
    alice = await rig.service.people.meet(Venue(PLATFORM, "local", "general"), "alice", "alice")
    outlet.attempts = 0
    outlet.open.clear()
    rig.chat.scheduler.show_everywhere(await rig.service.moves.play(1, 1, alice, "C"))
    while not outlet.attempts:  # noqa: ASYNC110
        await asyncio.sleep(0)
    rig.chat.scheduler.show_everywhere(await rig.service.moves.play(1, 2, alice, "F"))
    outlet.open.set()
    await rig.chat.scheduler.tasks.finished()
    assert "sowed C then F" in terminal.latest(board).text


async def test_a_clock_that_jumps_back_as_a_board_fails_costs_nobody_the_game(
    terminal, rig, outlet
):
    await start_game(terminal, clock="1h")
    alice = await rig.service.people.meet(Venue(PLATFORM, "local", "general"), "alice", "alice")
    await rig.pass_time(1)
    rig.now -= 2 * DAY
    outlet.refuse_edits = (Obstacle.BUSY,)
    rig.chat.scheduler.show_everywhere(await rig.service.moves.play(1, 1, alice, "B"))
    await rig.chat.scheduler.tasks.finished()
    await rig.pass_time(0)
    [(phase, deadline)] = rig.query("SELECT phase, deadline FROM games")
    assert (phase, deadline) == ("playing", pytest.approx(rig.now + HOUR, abs=5))


async def test_a_press_repairs_a_board_whose_ending_could_not_be_shown(terminal, outlet):
    board = await start_game(terminal)
    question = private(await under_more(terminal, "bob", board, "Resign"), "bob")
    outlet.refuse_edits = (Obstacle.NOT_INVITED,)
    await terminal.press("bob", question, "Yes, resign")
    assert "alice beats bob" in public(await terminal.press("alice", board, "A 4")).text


async def test_a_board_taken_over_while_it_is_posted_still_retires_the_old_one(
    terminal, rig, outlet
):
    await sow(terminal, await start_game(terminal, match=True), "AaCc")
    alice = await rig.service.people.meet(Venue(PLATFORM, "local", "general"), "alice", "alice")
    outlet.attempts = 0
    outlet.open.clear()
    rig.chat.scheduler.show_everywhere(await rig.service.boards.repost(1, alice))
    while not outlet.attempts:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await rig.service.moves.resign(1, 5, alice)
    outlet.open.set()
    await rig.pass_time(1)
    assert rig.query("SELECT id, game_id FROM boards WHERE NOT retired") == [(2, 2)]


async def test_a_copy_of_a_matchs_first_game_is_retired_once_the_second_has_begun(terminal, rig):
    stray = await sow(terminal, await start_game(terminal, match=True), "AaCc")
    rig.query("UPDATE boards SET message = 'second-copy'")
    await confirmed(terminal, "alice", "resign")
    await terminal.press("alice", stray, "More")
    assert "newer message" in terminal.latest(stray).text
    assert terminal.messages()[-1].game == 2


async def test_a_copy_of_a_game_that_gave_its_board_to_the_next_is_retired(terminal, rig):
    stray = public(await terminal.command("alice", "play", level="easy"))
    stray = public(await terminal.press("alice", stray, "A 4"))
    rig.query("UPDATE boards SET message = 'second-copy'")
    await confirmed(terminal, "alice", "resign")
    await terminal.command("alice", "play", level="easy")
    await terminal.press("alice", stray, "More")
    assert "newer message" in terminal.latest(stray).text
    assert terminal.messages()[-1].game == 2


async def test_a_copy_left_by_a_crash_is_retired_when_it_is_pressed(terminal, rig):
    stray = await start_game(terminal)
    rig.query("UPDATE boards SET message = 'second-copy'")
    await terminal.press("alice", stray, "A 4")
    assert "newer message" in terminal.latest(stray).text


async def test_a_search_that_keeps_failing_is_retried_ever_more_slowly(
    terminal, rig, logged_errors, monkeypatch
):
    async def fail(*_):
        raise SearchFailed

    with monkeypatch.context() as patch:
        patch.setattr(rig.pool, "choose", fail)
        board = public(await terminal.command("alice", "play", level="easy", side="north"))
        for _ in range(60):
            await rig.pass_time(1)
    assert len(logged_errors()) == 6
    await rig.pass_time(HOUR)
    assert "alice to move" in terminal.latest(board).text


async def test_a_board_in_an_archived_thread_is_retired_once_a_post_has_reopened_it(
    terminal, outlet
):
    async def reopen(*arguments):
        outlet.refuse_edits = None
        return await outlet.outlet.post(*arguments)

    board = await start_game(terminal)
    outlet.refuse_edits, outlet.post = (Obstacle.MESSAGE_GONE,), reopen
    await terminal.command("alice", "move", move="c")
    assert "newer message" in terminal.latest(board).text


async def test_a_notice_is_sent_once_even_if_that_cannot_be_saved(
    terminal, rig, outlet, logged_errors, monkeypatch
):
    async def fail(*_):
        raise StorageError("database or disk is full")

    await start_game(terminal, clock="none")
    outlet.attempts = 0
    with monkeypatch.context() as patch:
        patch.setattr(rig.service.boards, "posted", fail)
        for _ in range(3):
            await rig.pass_time(HOUR)
    assert logged_errors()
    await rig.pass_time(HOUR)
    assert outlet.attempts == 2  # the post, and the stub that an outlet leaves if it can't delete
    assert [message.pinged for message in terminal.messages()] == [("bob",), ("alice",)]


async def test_notices_wait_behind_a_board_that_an_outage_holds_up(terminal, rig, outlet):
    await start_game(terminal, clock="2h")
    outlet.refuse_posts = (Obstacle.BUSY,)
    for _ in range(4):
        await rig.pass_time(HOUR / 2 - 60)
    assert rig.query("SELECT count(*) FROM boards") == [(2,)]
    outlet.refuse_posts = None
    await rig.pass_time(30)
    await rig.pass_time(30)
    [board] = [message for message in terminal.messages() if message.controls]
    assert "Time runs out" in board.text


async def test_a_board_that_cannot_be_deleted_is_cut_down_to_a_line(terminal, rig, monkeypatch):
    async def refuse(*_):
        raise Undeliverable(Obstacle.NO_PERMISSION)

    monkeypatch.setattr(terminal.terminal.transcript, "delete", refuse)
    await start_game(terminal)
    await terminal.command("alice", "board")
    assert terminal.messages()[0].text == "Game #1 has moved to a newer message."


async def test_board_asked_for_twice_in_an_outage_is_one_post_retried(terminal, rig, outlet):
    await start_game(terminal)
    outlet.refuse_posts = (Obstacle.BUSY,)
    for _ in range(2):
        assert "catch up" in private(await terminal.command("alice", "board"), "alice").text
    assert rig.query("SELECT count(*) FROM boards WHERE message IS NULL") == [(1,)]


async def test_nobody_loses_on_time_while_an_outage_hides_that_it_is_their_turn(
    terminal, rig, outlet
):
    await sow(terminal, await start_game(terminal, clock="2m"), "AaC")
    outlet.refuse_edits = outlet.refuse_posts = (Obstacle.BUSY,)
    await terminal.command("bob", "move", move="c")
    await rig.pass_time(120)
    outlet.refuse_edits = outlet.refuse_posts = None
    await rig.pass_time(119)
    assert rig.query("SELECT phase FROM games") == [("playing",)]
    await rig.pass_time(10)
    assert rig.query("SELECT reason FROM games") == [("out-of-time",)]
