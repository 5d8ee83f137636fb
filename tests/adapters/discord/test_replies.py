import asyncio
from dataclasses import replace

import pytest
from simcord.backend import serializers
from simcord.enums import InteractionType

from tests import steps
from tests.adapters.discord.steps import requests, start_game
from tests.steps import under_more

ORIGINAL = "/webhooks/*/messages/@original"
CALLBACK = "/interactions/*/callback"


@pytest.fixture
def held_search(rig, monkeypatch):
    """Gives an event for the search having begun, and one that lets it finish."""
    begun, released = asyncio.Event(), asyncio.Event()
    choose = rig.pool.choose

    async def held(*question):
        begun.set()
        await released.wait()
        return await choose(*question)

    monkeypatch.setattr(rig.pool, "choose", held)
    return begun, released


def acknowledgements(world):
    return [request.json for request in requests(world, "POST", CALLBACK)]


async def test_the_bot_hears_of_nothing_before_it_is_acknowledged(world, rig, monkeypatch):
    meet, seen = rig.service.people.meet, []

    async def watched(*who, **how):
        seen.append(acknowledgements(world))
        return await meet(*who, **how)

    monkeypatch.setattr(rig.service.people, "meet", watched)
    await start_game(world)
    thinking, update = {"type": 5, "data": {"flags": 64}}, {"type": 6}
    assert (seen[0], seen[-1]) == ([thinking], [thinking, update])


async def test_everyone_is_answered_while_the_computer_thinks(world, held_search):
    begun, released = held_search
    (board,) = await world.command("alice", "play", level="easy")
    move = asyncio.create_task(world.press("alice", board, "A 4"))
    await begun.wait()
    assert acknowledgements(world)[-1] == {"type": 6}
    assert "bob" in [message.private_to for message in await world.command("bob", "help")]
    assert not move.done()
    released.set()
    await move
    assert "to move" in world.latest(board).text


async def test_closing_does_not_wait_for_a_search(world, held_search, monkeypatch):
    monkeypatch.setattr("adapters.discord.dispatcher.GRACE", 0)
    playing = asyncio.create_task(world.command("alice", "play", side="north"))
    await held_search[0].wait()
    await world.client.dispatcher.close()
    await playing


async def test_a_press_is_taken_once_and_edits_the_board_with_its_own_token(world, caplog):
    board = await start_game(world)
    assert [m.id for m in await world.press("alice", board, "A 4")] == [board.id]
    assert requests(world, "PATCH", "/channels/*") == []
    assert "Could not acknowledge" not in caplog.text


async def test_the_computer_can_move_after_the_token_has_expired(world, held_search):
    begun, released = held_search
    (board,) = await world.command("alice", "play", level="easy")
    move = asyncio.create_task(world.press("alice", board, "A 4"))
    await begun.wait()
    world.backend.advance_clock(16 * 60)
    released.set()
    await move
    assert "to move" in world.latest(board).text
    assert requests(world, "PATCH", f"/channels/*/messages/{board.id}")


async def test_a_press_on_a_button_that_has_just_gone_is_answered(world):
    board = await start_game(world)
    await world.press("alice", board, "A 4")
    (refusal,) = await world.press("alice", board, "B 4")
    assert refusal.private_to == "alice"


async def test_a_control_of_some_other_program_is_answered(world):
    board = replace(await start_game(world), controls={"Old": "poll:1"})
    (refusal,) = await world.press("alice", board, "Old")
    assert refusal.private_to == "alice"


async def test_a_private_message_is_rewritten_in_place_or_removed(world):
    (first,) = await world.command("alice", "rules")
    (second,) = await world.press("alice", first, "Next")
    assert second.id == first.id
    board = await start_game(world)
    (question,) = await under_more(world, "alice", board, "Resign")
    assert await world.press("alice", question, "No, keep playing") == []
    assert int(question.id) not in world.backend.messages[world.channel("general")]


async def test_a_command_whose_answer_fails_is_not_left_thinking(world):
    world.env.inject_error("PATCH", ORIGINAL, status=503)
    assert await world.command("alice", "help") == []
    assert len(requests(world, "DELETE", ORIGINAL)) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_interaction_that_is_late_or_repeated_does_nothing(world, status, code):
    world.env.inject_error("POST", CALLBACK, status=status, code=code)
    data = {"id": "1", "name": "mancala", "type": 1, "options": [{"type": 1, "name": "play"}]}
    await world.interact("alice", "general", InteractionType.APPLICATION_COMMAND, data)
    assert world.env.http_requests[-1].path.endswith("/callback")
    assert "no games" in (await world.command("alice", "games"))[0].text


async def test_a_kept_reply_removes_an_offer_that_expires_between_requests(world, rig):
    chat = world.add_private_chat("chat", "alice", "bob")
    await world.command("alice", "challenge", chat, user="bob")
    assert len(world.messages(chat)) == 1
    await rig.pass_time(8 * 24 * 3600)
    assert world.messages(chat) == []


async def test_a_press_that_could_not_be_acknowledged_costs_no_game_on_time(world, rig):
    board = await steps.sow(world, await steps.start_game(world, clock="1m"), "AaCc")
    await rig.pass_time(30)
    world.env.inject_error("POST", "/interactions/*/callback", status=503, times=1)
    press = {"custom_id": board.controls["B 5"], "component_type": 2}
    stored = serializers.message_payload(world.backend, board.raw)
    await world.interact("alice", "general", InteractionType.MESSAGE_COMPONENT, press, stored)
    await rig.pass_time(30)
    assert rig.query("SELECT moves, deadline FROM games") == [("A a C c", rig.now + 60)]
