"""The faults that are injected on purpose. Each lasts until its effect has been seen."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing, suppress

from harness.faults.players import begin_game, move_in, mover_at, turn_threads_on
from harness.faults.waiting import insist, until, until_none, within

COULD_NOT_SAVE = "I couldn't save that, so nothing changed."


async def kill(stage, dice):
    """While it starts, in the middle of a write to a platform, or at any instant of play."""
    process, luck = stage.process, dice.random()
    if luck < 0.1:
        await asyncio.sleep(dice.uniform(0, 2))
    else:
        await stage.connected()
        await asyncio.sleep(dice.uniform(0.05, 0.6))
    struck = []

    def strike():
        if not struck:
            struck.append(True)
            process.send(signal.SIGKILL)

    if luck > 0.6:
        dice.choice(stage.sites).weather.ambush = strike
        await within(1, lambda: struck)
    strike()
    assert await process.ended() == -signal.SIGKILL
    await until(lambda: not any(site.is_connected for site in stage.sites), "the sockets close")
    stage.tally["SIGKILL"] += 1
    await process.start()


async def kill_a_worker(stage):
    """It is frozen first, so that a search is sure to be in its hands when it dies."""

    async def failures():
        return (await stage.process.metrics())["mancala_search_failures_total"]

    async def survivors():
        workers = stage.process.workers()
        try:
            _signal(workers, signal.SIGSTOP)
            await asyncio.sleep(1)
        finally:
            _signal(workers, signal.SIGKILL)
        await asyncio.sleep(0.2)
        return await failures() == before

    before = await failures()
    assert not await until_none(survivors), "no search ever failed"
    stage.tally["killed worker"] += 1


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


async def _fail_to_save(stage, site):
    room, who, acts = stage.room(site), site.person(), []

    async def ask():
        acts.append(site.command(room, who, "play"))
        await stage.do(acts[-1])

    await insist(ask, lambda: any(a.was_told(COULD_NOT_SAVE) for a in acts), "a person is told")
    assert not room.messages


async def lock_the_database(stage):
    path = stage.process.database
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:

        def is_locked():
            with suppress(sqlite3.OperationalError):
                connection.execute("BEGIN IMMEDIATE")
            return connection.in_transaction

        await until(is_locked, "the database is locked")
        await asyncio.gather(*(_fail_to_save(stage, site) for site in stage.sites))
    stage.tally["locked database"] += 1


async def fill_the_disk(stage):
    with stage.process.disk_full():
        await asyncio.gather(*(_fail_to_save(stage, site) for site in stage.sites))
        await stage.health_shows(database=False)
    stage.tally["full disk"] += 1


async def drop_sockets(stage):
    gateway = stage.discord.server.gateway
    for site in stage.sites:
        await stage.connected()
        await site.drop_sockets()
        stage.tally[f"{site.name}: dropped socket"] += 1
    await stage.connected()
    resumes = gateway.resumes
    await insist(gateway.ask_to_reconnect, lambda: gateway.resumes > resumes, "Discord resumes")
    stage.tally["discord: resumed session"] += 1


async def cut_off(stage, site):
    """A whole game must begin on the other platform meanwhile."""
    await stage.connected()
    site.weather.is_down = True
    try:
        await site.drop_sockets()
        await begin_game(stage, stage.room(stage.other_than(site)))
    finally:
        site.weather.is_down = False
    stage.tally[f"{site.name}: outage"] += 1


async def fall_silent(stage, site):
    name = f"{site.name}: time-out"
    before = stage.tally[name]
    site.weather.silences += 1
    await until(lambda: stage.tally[name] > before, name)


def _typed_move(stage, board):
    """It brings no handle on the board, so the bot has to use its own token."""

    async def type_it():
        move, site = move_in(board.offers("move")[0]), board.room.site
        await stage.do(
            site.command(board.room, mover_at(board), "move", move=move, number=board.game)
        )

    return type_it


def _replacement_for(board):
    return lambda: any(
        other.game == board.game and other.offers("move") not in ([], board.offers("move"))
        for other in board.room.boards()
        if other.id != board.id
    )


async def _known_board(stage, room):
    """The one that the bot keeps up, as a lost answer may have left a copy beside it."""
    game = (await begin_game(stage, room)).game
    sql = "SELECT message FROM boards WHERE game_id = ? AND due_at IS NULL AND NOT retired"
    [(message,)] = await until(lambda: stage.process.query(sql, game), "a board is recorded")
    return room.messages[message]


async def delete_a_board(stage, site):
    board = await _known_board(stage, stage.room(site))
    site.delete(board)
    await insist(_typed_move(stage, board), _replacement_for(board), "a new board is posted")
    stage.tally[f"{site.name}: deleted board"] += 1


async def archive_a_thread(stage):
    room = stage.room(stage.discord)
    await turn_threads_on(stage, room)
    board = await _known_board(stage, room)
    assert board.raw.channel.parent, "the game has no thread"
    board.raw.channel.archived = True
    await insist(_typed_move(stage, board), _replacement_for(board), "the thread is reopened")
    stage.tally["discord: archived thread"] += 1


async def _lose_a_room(stage, site, lose):
    board = await _known_board(stage, stage.room(site))
    lose(board.room)
    sql = "SELECT 1 FROM boards WHERE game_id = ? AND obstacle IS NOT NULL AND due_at IS NULL"
    await insist(
        _typed_move(stage, board),
        lambda: stage.process.query(sql, board.game),
        "an unreachable board is given up on",
    )


async def delete_a_channel(stage, site):
    await _lose_a_room(stage, site, site.delete_room)
    stage.tally[f"{site.name}: deleted channel"] += 1


async def take_permissions_away(stage, site):
    await _lose_a_room(stage, site, site.shut_out_of)
    stage.tally[f"{site.name}: lost permissions"] += 1
