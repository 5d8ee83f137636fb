import asyncio
import time

import pytest

from bot.assembly import FEATURES
from bot.service.game import Game
from bot.service.limits import Limits
from bot.service.refusals import NoSuchGame, StaleControl
from bot.service.repository import LARGEST, GameRepository
from storage.database import open_database
from storage.errors import StorageError
from tests.steps import start_game


@pytest.fixture
async def games(tmp_path):
    async with open_database(tmp_path / "db") as database:
        yield GameRepository(database, time.time, Limits(), FEATURES.listeners)


def adding(channel, transactions):
    async def write(tx):
        transactions.append(tx)
        await tx.storage.places.add("terminal", "local", channel, None)

    return write


async def orphan_board(tx):
    await tx.storage.boards.add(404, 0, 404, "", 0)


async def channels(games):
    async with games.reading() as tx:
        return "".join([c for c in "abc" if await tx.storage.places.find("terminal", "local", c)])


async def queued(games, batcher, writes):
    """Start them while the writer is taken."""
    async with games.writing():
        tasks = [asyncio.create_task(batcher.save(write)) for write in writes]
        await asyncio.sleep(0)
    return tasks


async def test_writes_that_wait_together_share_a_transaction(games):
    batcher, transactions = games.batcher, []
    await asyncio.gather(*await queued(games, batcher, [adding(c, transactions) for c in "ab"]))
    assert await channels(games) == "ab"
    await batcher.save(adding("c", transactions))
    assert transactions[0] is transactions[1] is not transactions[2]


async def test_a_write_that_comes_during_a_commit_is_not_lost(games):
    batcher, late = games.batcher, []

    async def write(tx):
        late.append(asyncio.create_task(batcher.save(adding("b", []))))
        await adding("a", [])(tx)

    await batcher.save(write)
    await asyncio.gather(*late)
    assert await channels(games) == "ab"


async def test_only_the_write_that_fails_is_lost(games):
    writes = [adding("a", []), orphan_board, adding("b", [])]
    first, failing, last = await queued(games, games.batcher, writes)
    with pytest.raises(StorageError, match="FOREIGN KEY"):
        await failing
    await asyncio.gather(first, last)
    assert await channels(games) == "ab"


async def test_cancelling_the_first_does_not_disturb_the_others(games):
    first, second = await queued(games, games.batcher, [adding(c, []) for c in "ab"])
    first.cancel()
    await second
    assert await channels(games) == "ab"


async def test_a_full_batch_is_followed_by_another(games):
    transactions = []
    await asyncio.gather(
        *await queued(games, games.batcher, [adding("a", transactions)] * (LARGEST + 2))
    )
    assert [transactions.count(tx) for tx in dict.fromkeys(transactions)] == [LARGEST, 2]


async def test_changes_in_one_batch_see_each_other_and_a_refusal_spares_the_rest(rig, terminal):
    games = rig.service.games
    first, second = [(await start_game(terminal, north=who)).game for who in ("bob", "carol")]

    def opening(game):
        if game.history:
            raise StaleControl
        return game.after(game.position.play("A"))

    changes = (games.change(number, opening) for number in (first, first, 404, second))
    results = await asyncio.gather(*changes, return_exceptions=True)
    assert list(map(type, results)) == [Game, StaleControl, NoSuchGame, Game]
    assert rig.query("SELECT moves FROM games") == [("A",), ("A",)]


async def test_a_batch_sees_its_own_change_to_a_game_among_others(terminal, rig):
    first, second = [(await start_game(terminal)).game for _ in range(2)]
    games = rig.service.games

    def sowing(move):
        return lambda game: game.after(game.position.play(move))

    async with games.writing():
        moves = [(first, "A"), (second, "B"), (first, "a"), (second, "b")]
        changes = [asyncio.create_task(games.change(n, sowing(move))) for n, move in moves]
        await asyncio.sleep(0)
    await asyncio.gather(*changes)
    assert rig.query("SELECT moves FROM games ORDER BY id") == [("A a",), ("B b",)]
