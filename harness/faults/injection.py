"""The faults that are injected on purpose. Each lasts until its effect has been seen."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing, suppress

from harness.faults.players import begin_game, move_in, mover_at, turn_threads_on
from harness.faults.waiting import retry_until, until, until_none, within

COULD_NOT_SAVE = "I couldn't save that, so nothing changed."
KILLS = WHILE_IMPORTING, WHILE_STARTING, WHILE_SERVING, AFTER_A_WRITE = (
    "SIGKILL of a new interpreter",
    "SIGKILL while starting",
    "SIGKILL while serving",
    "SIGKILL just after a write to a platform",
)
SHARES = 3, 12, 45, 40


def plan_kills(dice, count):
    """Each kind once, and the rest by their shares."""
    plan = [*KILLS, *dice.choices(KILLS, SHARES, k=max(0, count - len(KILLS)))]
    dice.shuffle(plan)
    return plan


async def kill(deployment, dice, kind):
    """The bot must have been killed, and is left so."""
    process, killed = deployment.process, []

    def kill_once():
        if not killed:
            killed.append(True)
            process.send(signal.SIGKILL)

    await process.start(forking=kind != WHILE_IMPORTING)
    if kind in {WHILE_IMPORTING, WHILE_STARTING}:
        longest = 2.0 if kind == WHILE_IMPORTING else 0.4
        await within(dice.uniform(0, longest), lambda: all(_connections(deployment)))
    else:
        shown = len(deployment.snapshots)
        await deployment.connected()
        await until(lambda: len(deployment.snapshots) > shown, "the bot serves someone")
        await asyncio.sleep(dice.uniform(0.05, 0.6))
    if kind == AFTER_A_WRITE:
        dice.choice(deployment.platforms).network.after_next_write = kill_once
        if not await within(0.5, lambda: killed):
            for platform in deployment.platforms:
                platform.network.after_next_write = kill_once
            await until(lambda: killed, "the bot writes to a platform")
    kill_once()
    await _note_kill(deployment, kind)


def _connections(deployment):
    return [platform.is_connected for platform in deployment.platforms]


async def _note_kill(deployment, kind):
    assert await deployment.process.ended() == -signal.SIGKILL
    await deployment.disconnected()
    for platform in deployment.platforms:
        platform.note_kill()
    deployment.tally.update(("SIGKILL", kind))


async def kill_while_boards_move(deployment):
    """One kill finds a board on each platform just posted, and another about to be deleted.

    It also finds a thread's heading just posted on Slack. The bot is left killed.
    """

    async def stall_a_heading():
        slack = deployment.slack
        room, who = deployment.room(slack), slack.person()
        await turn_threads_on(deployment, room)
        room.stall_at = "post"
        await retry_until(
            lambda: deployment.do(slack.command(room, who, "play", level="easy")),
            lambda: room.has_stalled,
            "a heading stalls",
        )

    async def stall(platform, step):
        board = await _known_board(deployment, room := deployment.room(platform))
        room.stall_at = step

        async def ask():
            await deployment.do(platform.command(room, mover_at(board), "board", number=board.game))

        await retry_until(ask, lambda: room.has_stalled, f"a {step} stalls")

    await deployment.connected()
    steps = "post", "delete"
    stalls = (stall(each, step) for each in deployment.platforms for step in steps)
    await asyncio.gather(*stalls, stall_a_heading())
    deployment.process.send(signal.SIGKILL)
    await _note_kill(deployment, "SIGKILL between a post and a delete")


async def kill_a_worker(deployment):
    """It is frozen first, so that a search is sure to be running in it when it dies."""

    async def failures():
        return (await deployment.process.metrics())["mancala_search_failures_total"]

    async def survivors():
        workers = deployment.process.workers()
        try:
            _signal(workers, signal.SIGSTOP)
            await asyncio.sleep(1)
        finally:
            _signal(workers, signal.SIGKILL)
        await asyncio.sleep(0.2)
        return await failures() == before

    before = await failures()
    assert not await until_none(survivors), "no search ever failed"
    deployment.tally["killed worker"] += 1


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


async def _fail_to_save(deployment, platform):
    room, who, acts = deployment.room(platform), platform.person(), []

    async def ask():
        acts.append(platform.command(room, who, "play"))
        await deployment.do(acts[-1])

    await retry_until(
        ask, lambda: any(a.was_told(COULD_NOT_SAVE) for a in acts), "a person is told"
    )
    assert not room.messages


async def lock_the_database(deployment):
    path = deployment.process.database
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:

        def is_locked():
            with suppress(sqlite3.OperationalError):
                connection.execute("BEGIN IMMEDIATE")
            return connection.in_transaction

        await until(is_locked, "the database is locked")
        await asyncio.gather(
            *(_fail_to_save(deployment, platform) for platform in deployment.platforms)
        )
    deployment.tally["locked database"] += 1


async def fill_the_disk(deployment):
    with deployment.process.disk_full():
        await asyncio.gather(
            *(_fail_to_save(deployment, platform) for platform in deployment.platforms)
        )
        await deployment.health_shows(database=False)
    deployment.tally["full disk"] += 1


async def drop_sockets(deployment):
    gateway = deployment.discord.server.gateway
    for platform in deployment.platforms:
        await deployment.connected()
        await platform.drop_sockets()
        deployment.tally[f"{platform.name}: dropped socket"] += 1
    await deployment.connected()
    resumes = gateway.resumes
    await retry_until(
        gateway.ask_to_reconnect, lambda: gateway.resumes > resumes, "Discord resumes"
    )
    deployment.tally["discord: resumed session"] += 1


async def cut_off(deployment, platform):
    """A whole game must begin on the other platform meanwhile."""
    await deployment.connected()
    platform.network.is_down = True
    try:
        await platform.drop_sockets()
        await begin_game(deployment, deployment.room(deployment.other_than(platform)))
    finally:
        platform.network.is_down = False
    deployment.tally[f"{platform.name}: outage"] += 1


async def time_out_a_write(deployment, platform):
    name = f"{platform.name}: time-out"
    before = deployment.tally[name]
    platform.network.timeouts_due += 1
    await until(lambda: deployment.tally[name] > before, name)


def _typed_move(deployment, board):
    """A command can't edit the board through its reply, so the bot must use its own token."""

    async def type_it():
        move, platform = move_in(board.offers("move")[0]), board.room.platform
        await deployment.do(
            platform.command(board.room, mover_at(board), "move", move=move, number=board.game)
        )

    return type_it


def _replacement_for(board):
    return lambda: any(
        other.game == board.game and other.offers("move") not in ([], board.offers("move"))
        for other in board.room.boards()
        if other.id != board.id
    )


async def _known_board(deployment, room):
    """The board that the bot tracks, as a lost response may have left a duplicate beside it."""
    game = (await begin_game(deployment, room)).game
    sql = "SELECT message FROM boards WHERE game_id = ? AND due_at IS NULL AND NOT retired"
    [(message,)] = await until(lambda: deployment.process.query(sql, game), "a board is recorded")
    return room.messages[message]


async def delete_a_board(deployment, platform):
    board = await _known_board(deployment, deployment.room(platform))
    platform.delete(board)
    await retry_until(
        _typed_move(deployment, board), _replacement_for(board), "a new board is posted"
    )
    deployment.tally[f"{platform.name}: deleted board"] += 1


async def archive_a_thread(deployment):
    room = deployment.room(deployment.discord)
    await turn_threads_on(deployment, room)
    board = await _known_board(deployment, room)
    assert board.raw.channel.parent, "the game has no thread"
    board.raw.channel.archived = True
    await retry_until(
        _typed_move(deployment, board), _replacement_for(board), "the thread is reopened"
    )
    deployment.tally["discord: archived thread"] += 1


async def _lose_a_room(deployment, platform, lose):
    board = await _known_board(deployment, deployment.room(platform))
    lose(board.room)
    sql = "SELECT 1 FROM boards WHERE game_id = ? AND obstacle IS NOT NULL AND due_at IS NULL"
    await retry_until(
        _typed_move(deployment, board),
        lambda: deployment.process.query(sql, board.game),
        "an unreachable board is given up on",
    )


async def delete_a_channel(deployment, platform):
    await _lose_a_room(deployment, platform, platform.delete_room)
    deployment.tally[f"{platform.name}: deleted channel"] += 1


async def take_permissions_away(deployment, platform):
    await _lose_a_room(deployment, platform, platform.shut_out_of)
    deployment.tally[f"{platform.name}: lost permissions"] += 1
