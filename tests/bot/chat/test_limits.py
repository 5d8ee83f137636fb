import asyncio

import pytest

from bot.ai.workers import queue
from bot.service.limits import Limits
from tests.rig import MINUTE
from tests.steps import private, public, start_game


@pytest.fixture
def limited(terminal, rig):
    async def restart_with(**limits):
        rig.limits = Limits(**limits)
        await terminal.restart()

    return restart_with


async def test_a_command_that_is_too_long_is_refused(terminal):
    answer = private(await terminal.type("alice: move " + "a" * 501), "alice")
    assert "up to 500 characters" in answer.text


async def test_one_persons_flood_is_refused_for_a_minute_and_others_go_on(terminal, rig, limited):
    await limited(requests_a_minute=3)
    for _ in range(3):
        await terminal.type("alice: help")
    assert "over 3 commands" in private(await terminal.type("alice: play"), "alice").text
    assert public(await terminal.type("bob: play"))
    await rig.pass_time(MINUTE)
    assert public(await terminal.type("alice: play"))


async def test_games_and_offers_are_limited_but_others_challenges_do_not_count(terminal, limited):
    await limited(games=3, offers=2)
    for number in range(4):
        offer = public(await terminal.type(f"rival{number}: challenge @alice"))
    for line in ("open", "challenge @bob"):
        assert public(await terminal.type(f"alice: {line}"))
    assert "2 challenges and tables" in private(await terminal.type("alice: open"), "alice").text
    assert public(await terminal.type("alice: play"))
    assert "3 games going" in private(await terminal.type("alice: play"), "alice").text
    assert "3 games going" in private(await terminal.press("alice", offer, "Accept"), "alice").text


async def test_a_full_search_queue_refuses_new_games_but_loses_no_move(terminal, rig, monkeypatch):
    board = public(await terminal.type("alice: play easy"))
    with monkeypatch.context() as patch:
        patch.setattr(queue, "DEEPEST", 0)
        assert "too many games on" in private(await terminal.type("bob: play"), "bob").text
        assert "is thinking" in public(await terminal.type("alice: a")).text
    await rig.pass_time(1)
    assert "alice to move" in terminal.latest(board).text


async def test_winding_down_finishes_a_request_in_flight_and_turns_new_ones_away(terminal, rig):
    board = await start_game(terminal)
    async with rig.service.games.writing():
        moving = asyncio.create_task(terminal.type("alice: c"))
        while not rig.chat._admission._in_flight:  # noqa: ASYNC110
            await asyncio.sleep(0)
        closing = asyncio.create_task(rig.chat.wind_down())
        await asyncio.sleep(0)
        assert "restarting" in private(await terminal.type("bob: help"), "bob").text
        assert not closing.done()
    await asyncio.gather(closing, moving)
    assert "sowed C" in terminal.latest(board).text


async def test_clocks_stand_still_while_a_platform_is_offline(terminal, rig):
    board = await start_game(terminal, clock="2m")
    rig.chat.note_connection("terminal", online=False)
    await rig.pass_time(60 * MINUTE)
    rig.chat.note_connection("terminal", online=True)
    await rig.pass_time(0)
    await rig.pass_time(MINUTE)
    assert "alice to move" in terminal.latest(board).text
    await rig.pass_time(MINUTE)
    assert "aborted" in terminal.latest(board).text
