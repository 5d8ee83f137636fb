"""Each fixture is a dump of a database that the bot itself wrote, in one format. Never edit one."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.service.audit import audit
from storage import migrate
from storage.errors import StorageError
from tests.rig import DAY, Rig
from tests.steps import private, public
from tests.storage.test_database import open_and_close, run_sql
from tests.worlds.terminal import TerminalWorld

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = (4, 11)
DROPPED_TABLES = {"ladder_blocks"}
DROPPED_COLUMNS = {"appearances": "number", "ratings": "listing"}
"""These only repeated what other columns say."""


def restored(version, folder):
    with closing(sqlite3.connect(folder / "db")) as connection:
        connection.executescript((FIXTURES / f"format-{version}.sql").read_text("utf-8"))
    return folder / "db"


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [dict(r) for r in connection.execute(f"SELECT * FROM {name}")]
            for (name,) in names
        }


def schema(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))


@pytest.mark.parametrize("version", RELEASED)
async def test_every_format_opens_whole_and_its_games_go_on(version, tmp_path, cache_dir):
    path = restored(version, tmp_path)
    before = contents(path)
    rig = Rig(path, cache_dir)
    await rig.start()
    try:
        after = contents(path)
        del before["sqlite_sequence"]  # a dump is a backup, so its numbers skip ahead
        for table in before.keys() - DROPPED_TABLES:
            for row in before[table]:
                row.pop(DROPPED_COLUMNS.get(table), None)
                assert any(row.items() <= kept.items() for kept in after[table])
        assert (await audit(rig.service.games)).faults == []

        terminal = TerminalWorld(rig)
        await terminal.connect()
        assert "alice sowed C" in public(await terminal.type("alice: [id=mancala/move/1/3/C]")).text
        assert (
            "🥇 alice 1082 · 1W 0L\n🥈 太郎 757"
            in private(await terminal.type("bob: leaderboard"), "bob").text
        )
        await rig.pass_time(DAY)
        assert rig.query("SELECT phase FROM games WHERE variant = 'kihin'") == [("expired",)]
    finally:
        await rig.stop()

    await open_and_close(tmp_path / "fresh")
    assert schema(path) == schema(tmp_path / "fresh"), "a migration that had landed was edited"


async def test_a_rating_that_belongs_to_nobody_does_not_stop_an_upgrade(tmp_path):
    path = restored(11, tmp_path)
    ratings = len(contents(path)["ratings"])
    run_sql(path, "UPDATE ratings SET player_id = 999 WHERE player_id = 1 AND place_id = 1")
    [(orphans,)] = run_sql(path, "SELECT count(*) FROM ratings WHERE player_id = 999")
    await open_and_close(path)
    assert 0 < len(contents(path)["ratings"]) == ratings - orphans < ratings


async def test_the_schema_has_no_triggers(tmp_path):
    await open_and_close(tmp_path / "db")
    assert run_sql(tmp_path / "db", "SELECT name FROM sqlite_master WHERE type = 'trigger'") == []


async def test_a_migration_backs_up_first_and_is_all_or_nothing(tmp_path, monkeypatch):
    path = restored(4, tmp_path)
    before, scripts = contents(path), migrate.migrations()
    monkeypatch.setattr(migrate, "migrations", lambda: [*scripts, "DELETE FROM boards; NOT SQL;"])
    for _attempt in range(2):
        with pytest.raises(StorageError):
            await open_and_close(path)
    assert contents(path) == contents(tmp_path / "db.format-4.backup") == before


async def test_several_that_migrate_at_once_all_start_and_the_backup_is_the_old_format(tmp_path):
    path = restored(4, tmp_path)
    before = contents(path)
    await asyncio.gather(*(open_and_close(path) for _ in range(3)))
    assert contents(tmp_path / "db.format-4.backup") == before
