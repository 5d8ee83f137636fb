import signal

import pytest

from harness.faults.deployment import staged
from harness.faults.players import begin_game, move_in, mover_at
from harness.faults.waiting import insist, until


@pytest.fixture
async def stage(tmp_path, cache_dir):
    async with staged(tmp_path, cache_dir) as stage:
        yield stage


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_sigterm_finishes_a_press_in_flight(stage, platform):
    site, process = getattr(stage, platform), stage.process
    board = await begin_game(stage, stage.room(site))
    move, presses = board.offers("move")[0], []

    def has_logged(words):
        return any(words in line for line in process.log)

    # The press is kept in flight by holding back the write that shows it.
    async def hold(request, proceed):
        is_ours = any(press.key in request.path for press in presses)
        if is_ours and not request.path.endswith("/callback") and not has_logged("Stopping"):
            process.send(signal.SIGTERM)
            await until(lambda: has_logged("Stopping"), "the bot begins to stop")
            assert not request.transport.is_closing()
        return await proceed()

    site.weather.meddle = hold

    async def press():
        presses.append(site.press(board, mover_at(board), move))
        await site.deliver(presses[-1])

    await insist(press, lambda: presses[-1].acknowledged, "a press arrives in time")
    assert await process.ended() == 0
    assert f"sowed {move_in(move)}" in board.room.messages[board.id].text
    stored = process.query(
        "SELECT moves, due_at FROM games JOIN boards ON game_id = games.id WHERE message = ?",
        board.id,
    )
    assert stored == [(move_in(move), None)]


async def test_health_follows_each_platforms_connection(stage):
    everything = {"database": True, "workers": True, "discord": True, "slack": True}
    for site in stage.sites:
        assert await stage.health_shows(**everything) == 200
        site.weather.is_down = True
        await site.drop_sockets()
        assert await stage.health_shows(**everything | {site.name: False}) == 503
        site.weather.is_down = False
    assert await stage.health_shows(**everything) == 200
