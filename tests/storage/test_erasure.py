"""Export and erasure cover every table, so a new one can't be forgotten."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.features.account.service.privacy import Privacy
from storage.migrate import migrations
from tests.bot.features.ladder import records
from tests.bot.features.ladder.test_totals import meet
from tests.rig import DAY

OWNERS = {"players", "servers", "places", "games", "tournaments"}
NOBODYS = {"keys", "heartbeats", "puzzles", "puzzle_stock", "edges", "sqlite_sequence"}
"""They hold nothing about any person or server."""
NAMELESS = {"marks"}
"""It outlasts an erasure on purpose, and its rows lapse."""
KEPT_BY_ADAPTERS = {"platform_records"}
"""Slack drops a workspace's token when it is removed, and its other records expire."""
TOTALS = {"appearances", "tallies", "streaks"}
"""They only repeat what an export's list of games says."""


@asynccontextmanager
async def watching(rig, *actions):
    """Collect the tables on which SQLite says that any of the bot's connections does those."""
    touched = set()

    def note(action, table, *_):
        if action in actions:
            touched.add(table)
        return sqlite3.SQLITE_OK

    connections = rig.service.games._database._stores
    for connection in connections:
        await connection.set_authorizer(note)
    yield touched
    for connection in connections:
        await connection.set_authorizer(None)


@pytest.fixture
def schema():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript("\n".join(migrations()))
        yield connection


def tables(schema):
    return {name for (name,) in schema.execute("SELECT name FROM sqlite_master WHERE type='table'")}


def belonging_to(schema, *owners):
    """By a foreign key, or by a column such as `player_id` that should have been one."""
    found = set(owners)
    for table in tables(schema):
        targets = {row[2] for row in schema.execute(f"PRAGMA foreign_key_list({table})")}
        columns = [row[1] for row in schema.execute(f"PRAGMA table_info({table})")]
        named = {each for each in owners for column in columns if f"{each[:-1]}_id" in column}
        if named or targets & set(owners):
            found.add(table)
    return found


def test_every_table_has_an_owner_or_is_known_to_need_none(schema):
    assert tables(schema) - belonging_to(schema, *OWNERS) == NOBODYS | NAMELESS | KEPT_BY_ADAPTERS


async def test_an_export_reads_every_table_about_a_person(schema, rig):
    visitor = await meet(rig, 1)
    async with watching(rig, sqlite3.SQLITE_READ) as read:
        await rig.service.use(Privacy).export(visitor)
    assert belonging_to(schema, "players") - read == TOTALS


async def test_forgetting_someone_changes_every_table_about_a_person(schema, rig):
    await records.add(rig, games=10)
    visitor = await meet(rig, 1)
    async with watching(rig, sqlite3.SQLITE_DELETE, sqlite3.SQLITE_UPDATE) as changed:
        await rig.service.use(Privacy).forget(visitor)
    assert belonging_to(schema, "players") - changed == set()


async def test_erasing_a_server_changes_every_table_about_its_channels_or_games(schema, rig):
    await records.add(rig, games=10)
    await rig.service.people.note_presence("terminal", ["home"], present=False)
    rig.now += 31 * DAY
    async with watching(rig, sqlite3.SQLITE_DELETE, sqlite3.SQLITE_UPDATE) as changed:
        await rig.service.use(Privacy).erase_departed()
    assert belonging_to(schema, "servers", "places", "games", "tournaments") - changed == set()
