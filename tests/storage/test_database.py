import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage.backup import back_up
from storage.database import open_database
from storage.errors import (
    CannotCopy,
    CannotOpen,
    DamagedDatabase,
    ForeignDatabase,
    NewerDatabase,
    StorageError,
)
from storage.health import examine
from tests.steps import quick_win


async def open_and_close(path):
    async with open_database(path):
        pass


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


async def test_it_creates_itself_durable_and_with_foreign_keys(tmp_path):
    async with open_database(tmp_path / "new" / "db") as database:
        async with database.writing() as storage:
            [(synchronous,)] = await storage.games._run("PRAGMA synchronous")
        with pytest.raises(StorageError, match="FOREIGN KEY"):
            async with database.writing() as storage:
                await storage.boards.add(1, 0, 1, "", 0)
    assert synchronous == 2  # FULL
    assert run_sql(tmp_path / "new" / "db", "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("attempt", [open_and_close, examine])
async def test_a_newer_releases_database_is_refused_untouched(tmp_path, attempt):
    path = tmp_path / "db"
    await open_and_close(path)
    run_sql(path, "PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(NewerDatabase):
        await attempt(path)
    assert path.read_bytes() == before


async def test_other_files_are_refused_untouched(tmp_path):
    run_sql(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("not a database " * 20)
    for name, error in [("foreign", ForeignDatabase), ("text", CannotOpen)]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(error):
            await open_and_close(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


async def test_readers_see_nothing_of_a_write_that_is_cancelled(tmp_path):
    async with open_database(tmp_path / "db") as database:
        written = asyncio.Event()

        async def write():
            async with database.writing() as storage:
                await storage.places.add("terminal", "local", "general", None)
                written.set()
                await asyncio.Event().wait()

        writing = asyncio.create_task(write())
        await written.wait()
        async with database.reading() as storage:
            assert await storage.places.find("terminal", "local", "general") is None
        writing.cancel()
        async with database.writing() as storage:
            assert await storage.places.find("terminal", "local", "general") is None


async def test_a_backup_taken_while_the_bot_runs_is_whole_and_replaces_nothing(
    rig, terminal, tmp_path
):
    await quick_win(terminal, "alice", "bob")
    back_up(rig.database, tmp_path / "copy")
    assert run_sql(tmp_path / "copy", "SELECT moves FROM games") == [("A a C c",)]
    with pytest.raises(CannotCopy):
        back_up(rig.database, tmp_path / "copy")


def zero_a_page(path):
    [(page,)] = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'keys'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (zero_a_page, "(?i)malformed|page"),
        (lambda path: run_sql(path, "INSERT INTO members VALUES (1, 1, 'x', 0)"), "row in members"),
    ],
)
async def test_a_damaged_database_is_reported_and_replaces_no_backup(tmp_path, damage, named):
    path, copy = tmp_path / "db", tmp_path / "copy"
    await open_and_close(path)
    copy.write_text("the last good one")
    damage(path)
    with pytest.raises(DamagedDatabase, match=named):
        back_up(path, copy, replacing=True)
    assert copy.read_text() == "the last good one"


async def test_several_that_create_a_database_at_once_all_start(tmp_path):
    await asyncio.gather(
        *(asyncio.to_thread(asyncio.run, open_and_close(tmp_path / "db")) for _ in range(4))
    )
    assert run_sql(tmp_path / "db", "SELECT count(*) FROM keys WHERE name = 'pictures'") == [(1,)]
