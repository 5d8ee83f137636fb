"""Brings a database up to date. SQLite's `user_version` is the number of the last migration."""

import asyncio
import sqlite3
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import aiosqlite

from storage.backup import back_up
from storage.connecting import APPLICATION_ID, when_unlocked
from storage.errors import ForeignDatabase, NewerDatabase
from storage.own_copies import upgrade_copy

LONGEST_MIGRATION = 600.0
"""Seconds to wait for another process that is migrating the same database."""


def migrations() -> list[str]:
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    """The database's format. One that is foreign or too new is refused, and left untouched."""
    [(version, application, tables)] = await connection.execute_fetchall(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise ForeignDatabase(path)
    if version > len(migrations()):
        raise NewerDatabase(path, version, len(migrations()))
    return int(version)


async def migrate(connection: aiosqlite.Connection, path: Path, version: int) -> None:
    """Back the database up, then apply every migration after `version` in one transaction."""
    scripts = migrations()
    if version == len(scripts):
        return
    try:
        await when_unlocked(connection, "BEGIN IMMEDIATE", LONGEST_MIGRATION)
        version = await version_of(connection, path)  # another process may have been first
        if version == len(scripts):
            return
        if version:
            copy = upgrade_copy(path, version)
            # Unchecked, as slight damage shouldn't keep the bot from starting.
            await asyncio.to_thread(back_up, path, copy, replacing=True, checked=False)
        steps = [
            *scripts[version:],
            f"PRAGMA application_id = {APPLICATION_ID};",
            f"PRAGMA user_version = {len(scripts)};",
            "COMMIT;",
        ]
        for statement in _statements("\n".join(steps)):
            await connection.execute_fetchall(statement)
    finally:
        await connection.rollback()


def _statements(script: str) -> Iterator[str]:
    """Split a script into statements. `executescript` would commit, and give up the lock."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
