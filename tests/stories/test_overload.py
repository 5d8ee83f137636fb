"""While a move waits for the database, as it would on a busy bot."""

import asyncio
from contextlib import asynccontextmanager

from bot.chat import admission
from tests.steps import private, public, sow, start_game
from tests.worlds.slack import SlackWorld


@asynccontextmanager
async def move_in_flight(world, board):
    async with world.rig.service.games.writing():
        moving = asyncio.create_task(world.press("alice", board, "C 4"))
        while not world.rig.chat._admission._in_flight:  # noqa: ASYNC110
            await asyncio.sleep(0)
        yield
    await moving


async def test_a_repeated_press_is_acknowledged_and_nothing_more(world, rig):
    board = await start_game(world)
    async with move_in_flight(world, board):
        if isinstance(world, SlackWorld):  # it never reaches the dispatcher, which `press` awaits
            await world.until(world.slack.deliver(again := world.pressing("alice", board, "C 4")))
            assert again.took is not None
        else:
            assert await world.press("alice", board, "C 4") == []
        assert rig.chat._admission._in_flight == 1
    assert rig.query("SELECT moves FROM games") == [("C",)]
    assert private(await world.press("bob", world.latest(board), "A 4"), "bob")


async def test_a_move_that_is_shed_is_told_so_and_costs_no_game_on_time(world, rig, monkeypatch):
    board = await start_game(world, clock="4m")
    await sow(world, board, "AaCc")
    await rig.pass_time(235)
    with monkeypatch.context() as patch:
        patch.setattr(admission, "MOST_MOVES", 0)
        [board] = world.messages()
        assert "too busy" in private(await world.press("alice", board, "B 5"), "alice").text
    await rig.pass_time(10)
    assert rig.query("SELECT phase FROM games") == [("playing",)]
    await rig.pass_time(241)
    assert rig.query("SELECT reason FROM games") == [("out-of-time",)]


async def test_a_shed_move_is_refused_once_and_plays_as_soon_as_there_is_room(
    terminal, monkeypatch
):
    board = await start_game(terminal)
    with monkeypatch.context() as patch:
        patch.setattr(admission, "MOST_MOVES", 0)
        assert private(await terminal.press("alice", board, "C 4"), "alice")
        assert await terminal.press("alice", board, "C 4") == []
    assert "alice sowed C" in public(await terminal.press("alice", board, "C 4")).text


async def test_other_requests_never_keep_a_move_out(world, monkeypatch):
    board = await start_game(world)
    monkeypatch.setattr(admission, "MOST_OTHERS", 0)
    assert "too busy" in private(await world.command("bob", "stats"), "bob").text
    assert "alice sowed C" in public(await world.press("alice", board, "C 4")).text


async def test_one_person_cannot_fill_the_share_of_other_requests(terminal, rig, monkeypatch):
    await start_game(terminal)
    monkeypatch.setattr(admission, "MOST_OTHERS_A_PERSON", 1)
    async with rig.service.games.writing():
        typing = asyncio.create_task(terminal.type("alice: c"))
        while not rig.chat._admission._in_flight:  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert "still working" in private(await terminal.type("alice: help"), "alice").text
        assert "still working" not in private(await terminal.type("bob: help"), "bob").text
    await typing
    assert "still working" not in private(await terminal.type("alice: help"), "alice").text
