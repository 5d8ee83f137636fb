"""While a move waits for the database, as it would on a busy bot."""

import asyncio
from contextlib import asynccontextmanager

from bot.chat import admission
from tests.steps import private, start_game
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


async def test_a_request_that_must_be_shed_is_told_so_and_can_be_made_again(world, monkeypatch):
    board = await start_game(world)
    await world.command("bob", "help")
    monkeypatch.setattr(admission, "MOST_IN_FLIGHT", 1)
    async with move_in_flight(world, board):
        assert "too busy" in private(await world.command("bob", "stats"), "bob").text
    assert "too busy" not in private(await world.command("bob", "stats"), "bob").text
