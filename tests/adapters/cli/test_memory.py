import asyncio

from adapters.cli import memory
from bot.games.catalogue import DEFAULT as KALAH
from bot.render.drawing.caches import drawn
from bot.render.scenes import png_of, scene_of
from harness.faults.waiting import until


async def test_a_quiet_bot_empties_its_caches_and_then_draws_the_same_picture(monkeypatch):
    monkeypatch.setattr(memory, "QUIET_SECONDS", 0.01)
    picture = png_of(scene_of(KALAH.start))
    assert drawn()
    shrinking = asyncio.create_task(memory.shrink_when_quiet())
    await until(lambda: not drawn(), "the caches are emptied")
    shrinking.cancel()
    assert png_of(scene_of(KALAH.start)) == picture
