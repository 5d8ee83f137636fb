"""What is erased is gone from every file that the bot writes."""

import asyncio
import os
import shutil
import time

import pytest

from bot.features.account.service.privacy import Privacy
from storage import database
from storage.own_copies import DAYS_KEPT, partial_copy
from tests.rig import DAY, Rig
from tests.steps import confirmed, quick_win
from tests.storage.test_database import open_and_close
from tests.storage.test_migrations import restored
from tests.worlds.terminal import TerminalWorld


def files_naming(name, folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file.name for file in files if name.encode() in file.read_bytes().lower())


def date(file, days_ago):
    os.utime(file, (then := time.time() - days_ago * DAY, then))


@pytest.fixture
async def upgraded(tmp_path, cache_dir, worker):
    rig = Rig(restored(4, tmp_path), cache_dir, worker)
    await rig.start()
    terminal = TerminalWorld(rig)
    await terminal.connect()
    await rig.pass_time(0)
    yield terminal
    await rig.stop()


async def test_after_forget_me_the_name_is_in_none_of_the_bots_files(upgraded, tmp_path):
    await quick_win(upgraded, "alice", "frank")
    await upgraded.type("alice: challenge @grace")
    await upgraded.type("grace: decline")  # which leaves her a button to block alice
    (tmp_path / ".backup-killed").mkdir()
    shutil.copy(tmp_path / "db", tmp_path / ".backup-killed" / "partial")
    holders = {"db", "db-scrollback", "db-wal", "db.format-4.backup", "partial"}
    assert set(files_naming("alice", tmp_path)) == holders
    await confirmed(upgraded, "alice", "forget-me")
    await upgraded.type("frank: menu")
    assert files_naming("alice", tmp_path) == []


async def test_erasing_a_server_deletes_the_copy_too(upgraded, tmp_path):
    privacy = upgraded.rig.service.use(Privacy)
    await upgraded.rig.service.people.note_presence("terminal", ["local"], present=False)
    upgraded.rig.now += 31 * DAY
    await privacy.erase_departed()
    assert files_naming("alice", tmp_path) == []


async def test_a_copy_is_kept_for_a_week_and_the_operators_own_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "TIDY_EVERY", 0.01)
    path, recent = tmp_path / "db", tmp_path / "db.format-4.backup"
    await open_and_close(path)
    theirs = {"db.backup", "db.format-3.backup.keep", "other.format-3.backup"}
    for name in (*theirs, "db.format-3.backup", recent.name):
        (tmp_path / name).touch()
        date(tmp_path / name, DAYS_KEPT + (-1 if name == recent.name else 1))
    async with database.open_database(path), asyncio.timeout(30):
        assert {file.name for file in tmp_path.glob("*.backup*")} == {*theirs, recent.name}
        date(recent, DAYS_KEPT + 1)
        while recent.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_an_erasure_spares_a_backup_that_is_being_taken(rig, tmp_path):
    with partial_copy(tmp_path) as partial:
        partial.touch()
        await rig.service.games.scrub()
        assert partial.exists()
