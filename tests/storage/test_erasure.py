"""Export and erasure cover every table, so a new one can't be forgotten."""

import sqlite3
from contextlib import closing

import pytest

from storage.erasure import Erasure
from storage.migrate import migrations

OWNERS = {"players", "servers", "places", "games", "tournaments"}
NOBODYS = {"keys", "heartbeats", "puzzles", "puzzle_stock", "edges", "sqlite_sequence"}
"""They hold nothing about any person or server."""
NAMELESS = {"marks"}
"""It outlasts an erasure on purpose, and its rows lapse."""
KEPT_BY_ADAPTERS = {"platform_records"}
"""Slack drops a workspace's token when it is removed, and its other records expire."""
TOTALS = {"appearances", "tallies", "streaks"}
"""They only repeat what an export's list of games says."""


class Watched:
    """Stands in for a pipeline, and notes the tables that SQLite says each statement touches."""

    def __init__(self, connection):
        self.read, self.changed = set(), set()
        self._connection = connection
        connection.set_authorizer(self._note)

    def _note(self, action, table, *_):
        if action == sqlite3.SQLITE_READ:
            self.read.add(table)
        elif action in {sqlite3.SQLITE_DELETE, sqlite3.SQLITE_UPDATE}:
            self.changed.add(table)
        return sqlite3.SQLITE_OK

    def queue(self, sql, values=()):
        return self._connection.execute(sql, values).fetchall()

    async def run(self, sql, values=()):
        return self.queue(sql, values)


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


async def test_an_export_reads_every_table_about_a_person(schema):
    wanted, watched = belonging_to(schema, "players"), Watched(schema)
    await Erasure(watched).all_about(1)
    assert wanted - watched.read == TOTALS


async def test_forgetting_someone_changes_every_table_about_a_person(schema):
    wanted, watched = belonging_to(schema, "players"), Watched(schema)
    await Erasure(watched).erase_player(1)
    assert wanted - watched.changed == set()


async def test_erasing_a_server_changes_every_table_about_its_channels_or_games(schema):
    wanted, watched = (
        belonging_to(schema, "servers", "places", "games", "tournaments"),
        Watched(schema),
    )
    await Erasure(watched).erase_game(1)
    await Erasure(watched).erase_server(1)
    assert wanted - watched.changed == set()
