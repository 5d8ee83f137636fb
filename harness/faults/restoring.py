"""A restore from `mancala backup`, which loses whatever has been played since."""

import asyncio

from harness.faults.players import (
    begin_game,
    board_of,
    make_a_move,
    players_at,
    press_until_told,
)
from harness.faults.waiting import until

FAULTS = IN_PLACE, ON_A_NEW_HOST = "restore", "restore with nothing but the backup"


async def restore(deployment, fault):
    """Lists what went wrong. In place, the note of the last game's number survives."""
    process = deployment.process

    def on_each(step, *columns):
        return asyncio.gather(*(step(deployment, *row) for row in zip(*columns, strict=True)))

    def new_rooms():
        return [deployment.room(platform) for platform in deployment.platforms]

    kept = await on_each(begin_game, new_rooms())
    due = "SELECT 1 FROM boards WHERE due_at IS NOT NULL"
    await until(lambda: not process.query(due), "the boards are recorded")
    backup = process.folder / f"{fault}.backup"
    status, said = await process.run("backup", str(backup))
    assert not status, f"mancala backup exited {status}: {said}"
    ahead = await on_each(make_a_move, [b.room for b in kept], [b.game for b in kept])
    lost = await on_each(begin_game, new_rooms())

    await deployment.stop()
    for ending in ("", "-wal", "-shm", *["-last-game"] * (fault == ON_A_NEW_HOST)):
        process.database.with_name(process.database.name + ending).unlink(missing_ok=True)
    backup.rename(process.database)
    deployment.tally[fault] += 1
    await deployment.start()

    highest = max(board.game for board in lost)
    wrong = await on_each(_lost_game_stays_lost, lost, [highest] * len(lost))
    wrong += await on_each(_board_is_put_right, kept, ahead)
    return [f"after a {fault}, {line}" for lines in wrong for line in lines]


def _moves(deployment, number):
    return deployment.process.query("SELECT moves FROM games WHERE id = ?", number)[0][0]


async def _lost_game_stays_lost(deployment, lost, highest):
    """The same people begin again in the same channel, where the old buttons would fit best."""
    later = await begin_game(deployment, lost.room, players_at(lost))
    if later.game <= highest:
        return [f"the number {later.game} was given out again"]
    await press_until_told(deployment, lost, lost.offers("move")[0], "There is no game")
    if _moves(deployment, later.game):
        return [f"a button of game #{lost.game} moved in game #{later.game}"]
    await make_a_move(deployment, later.room, later.game)
    return []


async def _board_is_put_right(deployment, kept, ahead):
    await press_until_told(deployment, ahead, ahead.offers("move")[0], "moves that were lost")
    if _moves(deployment, kept.game):
        return [f"a button from lost moves played in game #{kept.game}"]

    def is_right():
        board = board_of(kept.room, kept.game)
        return board and (board.figure, board.controls) == (kept.figure, kept.controls)

    await until(is_right, "a board that is ahead is put right")
    await make_a_move(deployment, kept.room, kept.game)
    return []
