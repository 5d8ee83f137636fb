"""Pauses and clock jumps while clocked games are under way. Each lists what went wrong."""

import asyncio
import signal
import time

from bot.chat.delivery.scheduler import LONGEST_GAP
from harness.faults.players import CLOCK, CLOCK_SECONDS, begin_game, make_a_move
from harness.faults.waiting import until, until_none

FAULTS = PAUSE, JUMP_FORWARD, JUMP_BACK = "pause", "clock jump forward", "clock jump back"
JUMP = 2 * 86400
"""Seconds. It outlasts every clock here."""
ROUNDING = 0.01


async def disturb_time(deployment):
    """The clock ends up right again."""
    process, wrong = deployment.process, []
    # A gap is measured from a heartbeat, and a new database has none for its first second.
    sql = "SELECT min(at) FROM heartbeats HAVING count(*) = ?"
    [(began,)] = await until(lambda: process.query(sql, len(deployment.platforms)), "a heartbeat")
    rooms = [deployment.room(platform) for platform in deployment.platforms]
    boards = await asyncio.gather(*(begin_game(deployment, room, clock=CLOCK) for room in rooms))

    async def pause(seconds):
        process.send(signal.SIGSTOP)
        try:
            await asyncio.sleep(seconds)
        finally:
            process.send(signal.SIGCONT)

    async def jump(seconds):
        process.shift_clock(seconds)

    for fault, inject, gap in (
        (PAUSE, pause, LONGEST_GAP + 1),
        (JUMP_FORWARD, jump, JUMP),
        (JUMP_BACK, jump, -JUMP),
    ):
        before = _deadlines(process)
        await inject(gap)
        unfair = await _deadlines_follow(process, before, gap, began)
        wrong += [f"after a {fault}, {line}" for line in unfair]
        if lost := {board.game for board in boards} - {n for n, _ in _deadlines(process)}:
            return [*wrong, f"a {fault} ended games {lost}"]
        await asyncio.gather(*(make_a_move(deployment, b.room, b.game) for b in boards))
        deployment.tally[fault] += 1
    return wrong


def _deadlines(process):
    """By game and revision, as a move sets a new one."""
    rows = process.query("SELECT id, revision, deadline FROM games WHERE deadline IS NOT NULL")
    return {(number, revision): deadline for number, revision, deadline in rows}


async def _deadlines_follow(process, before, gap, began):
    """Each moves by the whole gap. A slow machine leaves other gaps, which may be added to it.

    A clock that was waiting for a failed board is owed less, but must then be whole.
    """
    whole = process.now() + CLOCK_SECONDS

    async def unfair():
        after, most = _deadlines(process), gap + time.time() - began
        moved = {key: after[key] - before[key] for key in before.keys() & after.keys()}
        return [
            f"game #{key[0]}'s deadline moved by {seconds:.2f} s, not {gap:.0f}"
            for key, seconds in moved.items()
            if seconds > most or seconds < min(gap, whole - before[key]) - ROUNDING
        ]

    return await until_none(unfair)
