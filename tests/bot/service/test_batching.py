import asyncio
import time

import pytest

from bot.service.batching import Batcher
from bot.service.shelf import Shelf
from storage.database import open_database
from storage.errors import StorageError


@pytest.fixture
async def shelf(tmp_path):
    async with open_database(tmp_path / "db") as database:
        yield Shelf(database, time.time)


def adding(channel, pages):
    async def write(page):
        pages.append(page)
        await page.store.places.add("terminal", "local", channel)

    return write


async def orphan_board(page):
    await page.store.boards.add(404, 0, 404, "", 0)


async def channels(shelf):
    async with shelf.reading() as page:
        return "".join([c for c in "abc" if await page.store.places.find("terminal", "local", c)])


async def queued(shelf, batcher, writes):
    """Start them while the writer is taken."""
    async with shelf.writing():
        tasks = [asyncio.create_task(batcher.save(write)) for write in writes]
        await asyncio.sleep(0)
    return tasks


async def test_writes_that_wait_together_share_a_transaction(shelf):
    batcher, pages = Batcher(shelf), []
    await asyncio.gather(*await queued(shelf, batcher, [adding(c, pages) for c in "ab"]))
    assert await channels(shelf) == "ab"
    await batcher.save(adding("c", pages))
    assert pages[0] is pages[1] is not pages[2]


async def test_a_write_that_comes_during_a_commit_is_not_lost(shelf):
    batcher, late = Batcher(shelf), []

    async def write(page):
        late.append(asyncio.create_task(batcher.save(adding("b", []))))
        await adding("a", [])(page)

    await batcher.save(write)
    await asyncio.gather(*late)
    assert await channels(shelf) == "ab"


async def test_everyone_hears_of_a_failure_and_the_next_batch_is_saved(shelf):
    batcher = Batcher(shelf)
    for task in await queued(shelf, batcher, [adding("a", []), orphan_board, adding("b", [])]):
        with pytest.raises(StorageError, match="FOREIGN KEY"):
            await task
    await batcher.save(adding("c", []))
    assert await channels(shelf) == "c"


async def test_cancelling_the_first_leaves_nobody_waiting(shelf):
    batcher = Batcher(shelf)
    first, second = await queued(shelf, batcher, [adding(c, []) for c in "ab"])
    first.cancel()
    with pytest.raises(StorageError):
        await second
    await batcher.save(adding("c", []))
    assert await channels(shelf) == "c"
