import signal

import pytest

from harness.faults.deployment import deployed
from harness.faults.players import begin_game, move_in, mover_at
from harness.faults.waiting import retry_until, until


@pytest.fixture
async def deployment(tmp_path, cache_dir):
    async with deployed(tmp_path, cache_dir) as deployment:
        yield deployment


@pytest.mark.parametrize("name", ["discord", "slack"])
async def test_sigterm_finishes_a_press_in_flight(deployment, name):
    platform, process = getattr(deployment, name), deployment.process
    board = await begin_game(deployment, deployment.room(platform))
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

    platform.network.intercept = hold

    async def press():
        presses.append(platform.press(board, mover_at(board), move))
        await platform.deliver(presses[-1])

    await retry_until(press, lambda: presses[-1].acknowledged, "a press arrives in time")
    assert await process.ended() == 0
    assert f"sowed {move_in(move)}" in board.room.messages[board.id].text
    stored = process.query(
        "SELECT moves, due_at FROM games JOIN boards ON game_id = games.id WHERE message = ?",
        board.id,
    )
    assert stored == [(move_in(move), None)]


async def test_health_follows_each_platforms_connection(deployment):
    everything = {"database": True, "workers": True, "discord": True, "slack": True}
    for platform in deployment.platforms:
        assert await deployment.health_shows(**everything) == 200
        platform.network.is_down = True
        await platform.drop_sockets()
        assert await deployment.health_shows(**everything | {platform.name: False}) == 503
        platform.network.is_down = False
    assert await deployment.health_shows(**everything) == 200
