import asyncio
from dataclasses import replace

import pytest

from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import joined
from bot.service.delivery.boards import Obstacle
from tests.adapters.discord.steps import requests

SLOW, QUICK = "mancala/review/1", "mancala/games/1"
ANSWER = Screen(joined("", ["Ready"]))


@pytest.fixture
async def press(world, monkeypatch):
    """Gives the private messages while the press is being worked on, and afterwards."""
    monkeypatch.setattr("adapters.discord.waiting.DELAY", 0)
    (board,) = await world.command("alice", "play")

    def private():
        stored = world.backend.messages[world.channel("general")].values()
        return {each.id: each.content for each in stored if each.is_ephemeral}

    async def press(control, answer, message=board):
        meanwhile = {}

        async def work(request, _control):
            for _ in range(20):
                await asyncio.sleep(0)
            meanwhile.update(private())
            await answer(request.reply)

        monkeypatch.setattr(world.rig.chat, "press", work)
        await world.press("alice", replace(message, controls={"Go": control}), "Go")
        return meanwhile, private()

    return press


@pytest.mark.parametrize(
    "answer",
    [lambda reply: reply.tell(ANSWER), lambda reply: reply.send_file(ANSWER.text, "a.gif", b"a")],
)
async def test_the_wait_becomes_the_answer(press, answer):
    meanwhile, after = await press(SLOW, answer)
    assert list(meanwhile.values()) == ["Working on it…"]
    assert after == dict.fromkeys(meanwhile, "Ready")


async def test_the_wait_is_in_the_persons_language(world, press):
    world.set_locale("alice", "ja")
    meanwhile, _ = await press(SLOW, lambda reply: reply.tell(ANSWER))
    (notice,) = meanwhile.values()
    assert "Working" not in notice


async def test_the_wait_goes_when_the_pressed_screen_is_rewritten(world, press):
    (screen,) = await world.command("alice", "help")
    meanwhile, after = await press(SLOW, lambda reply: reply.replace(ANSWER), screen)
    assert len(meanwhile) == 2
    assert after == {int(screen.id): "Ready"}


async def test_the_wait_goes_when_no_answer_comes(press):
    async def fail(reply):
        raise Undeliverable(Obstacle.BUSY)

    meanwhile, after = await press(SLOW, fail)
    assert (len(meanwhile), after) == (1, {})


async def test_the_answer_comes_even_if_the_wait_could_not_be_shown(world, press):
    world.env.inject_error("POST", "/webhooks/*", status=503)
    meanwhile, after = await press(SLOW, lambda reply: reply.tell(ANSWER))
    assert (meanwhile, list(after.values())) == ({}, ["Ready"])


@pytest.mark.parametrize(("control", "delay"), [(QUICK, 0), (SLOW, 60)])
async def test_a_quick_answer_comes_alone(world, press, monkeypatch, control, delay):
    monkeypatch.setattr("adapters.discord.waiting.DELAY", delay)
    await press(control, lambda reply: reply.tell(ANSWER))
    assert [each.json["content"] for each in requests(world, "POST", "/webhooks/*")] == ["Ready"]
