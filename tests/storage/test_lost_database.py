"""A database that has been emptied or removed is never quietly replaced by a new one."""

import os

import pytest

from storage.backup import back_up
from storage.creating import create, start_afresh
from storage.database import open_database
from storage.errors import LostDatabase, NotLost
from storage.health import examine
from tests.steps import start_game
from tests.storage.test_database import open_and_close, run_sql


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


async def read(path):
    async with open_database(path, read_only=True):
        pass


async def copy(path):
    back_up(path, path.with_name("copy"))


@pytest.mark.parametrize("attempt", [open_and_close, examine, read, copy])
@pytest.mark.parametrize(
    "left",
    [
        {"db": b""},
        {"db": b"\n"},
        {"db": b"", "db-wal": b"the latest moves"},
        {"db-wal": b"the latest moves"},
        {"db-last-game": b"12\n"},
        {"db-scrollback": b"[]"},
        {"db.format-4.backup": b"an older format"},
    ],
    ids=str,
)
async def test_a_lost_database_is_refused_and_no_file_changes(tmp_path, attempt, left):
    for name, content in left.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(LostDatabase):
        await attempt(tmp_path / "db")
    assert files_in(tmp_path) == left


@pytest.mark.parametrize("has_header", [False, True])
async def test_a_first_start_that_was_killed_half_way_is_finished(tmp_path, has_header):
    (tmp_path / ".new-killed").mkdir()
    for name in ("db.lock", ".new-killed/new", "db2-last-game", "db2.format-4.backup"):
        (tmp_path / name).touch()
    if has_header:
        create(tmp_path / "db")
        (tmp_path / "db-wal").touch()
    await open_and_close(tmp_path / "db")
    assert run_sql(tmp_path / "db", "SELECT count(*) FROM games") == [(0,)]


async def test_a_first_start_needs_no_hard_links(tmp_path, monkeypatch):
    def unsupported(*_paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", unsupported)
    create(tmp_path / "db")
    await open_and_close(tmp_path / "db")
    assert run_sql(tmp_path / "db", "SELECT count(*) FROM games") == [(0,)]


async def test_starting_afresh_replaces_only_a_lost_database_and_reuses_no_number(terminal, rig):
    lost = await start_game(terminal)
    with pytest.raises(NotLost):
        start_afresh(rig.database)
    log = rig.database.with_name(f"{rig.database.name}-wal")
    unwritten = log.read_bytes()
    await rig.stop()
    log.write_bytes(unwritten)
    rig.database.write_bytes(b"")
    start_afresh(rig.database)
    await rig.start()
    await terminal.connect()
    assert rig.query("SELECT * FROM games") == []
    assert (await start_game(terminal)).game > lost.game
