"""Outages that no closed socket announces, each across a deadline, in a deployment of their own."""

import asyncio
import time

from harness.faults import invariants
from harness.faults.deployment import deployed
from harness.faults.players import begin_game, make_a_move, mover_at
from harness.faults.waiting import until

KINDS = FAILING_API, SILENT_LINK = "failing API", "silent link"
FAULTS = tuple(f"{name}: {kind}" for name in ("discord", "slack") for kind in KINDS)
TIME_LEFT = 3.0
LENGTH = 16.0
"""Seconds. The bot tries each platform at least once between the deadline and the end."""


async def cut_players_off(folder, cache_dir, seed):
    """How often each fault was injected, and what went wrong."""
    folder.mkdir()
    async with deployed(folder, cache_dir, seed) as deployment:
        # From its next socket on, which spares waiting 41 seconds for a quiet link to be heard.
        deployment.discord.server.gateway.heartbeat_interval = 2000
        with deployment.process.log_on_failure():
            found = await asyncio.gather(*(_trouble(deployment, p) for p in deployment.platforms))
            await deployment.stop()
        wrong = [line for lines in found for line in lines]
        return deployment.tally, [*wrong, *invariants.log(deployment, injected=())]


async def _trouble(deployment, platform):
    wrong = [line for kind in KINDS for line in await _outage(deployment, platform, kind)]
    # Or the rest would hold for a bot whose clocks never ran.
    board, _deadline = await _nearly_out_of_time(deployment, platform)
    sql = "SELECT 1 FROM games WHERE id = ? AND reason = 'out-of-time'"
    await until(lambda: deployment.process.query(sql, board.game), "a game is lost on time")
    return wrong


async def _nearly_out_of_time(deployment, platform):
    room = deployment.room(platform)
    board = await begin_game(deployment, room, clock="1m")
    for _ in range(8):  # past the opening, in which running out of time only aborts a game
        board = await make_a_move(deployment, room, board.game)
    deadline = time.time() + TIME_LEFT
    deployment.process.change("UPDATE games SET deadline = ? WHERE id = ?", deadline, board.game)
    return board, deadline


async def _outage(deployment, platform, kind):
    board, deadline = await _nearly_out_of_time(deployment, platform)
    network = platform.network
    with network.failing() if kind == FAILING_API else network.silent():
        if kind == FAILING_API and platform is deployment.discord:
            # It can't be acknowledged. On Slack it could be, and the move would be made.
            press = platform.press(board, mover_at(board), board.offers("move")[0])
            await deployment.do(press)
        await asyncio.sleep(LENGTH)

    def when_time_runs_out():
        sql = "SELECT coalesce(ended_at, deadline) FROM games WHERE id = ?"
        [(at,)] = deployment.process.query(sql, board.game)
        return at != deadline and at

    given_back = await until(when_time_runs_out, "the clock runs again") - deadline
    deployment.tally[f"{platform.name}: {kind}"] += 1
    if given_back < LENGTH:
        return [f"a {kind} of {LENGTH:.0f} s on {platform.name} gave back {given_back:.1f} s"]
    return []
