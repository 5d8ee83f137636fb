"""Brings a database up to date. SQLite's `user_version` is the number of the last migration."""

import asyncio
from importlib.resources import files
from pathlib import Path

import aiosqlite

from storage.backup import back_up
from storage.connecting import APPLICATION_ID
from storage.errors import ForeignDatabase, NewerDatabase


def migrations() -> list[str]:
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    """Only reads, so a database that it refuses is left untouched."""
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
    if version:
        copy = path.with_name(f"{path.name}.format-{version}.backup")
        await asyncio.to_thread(back_up, path, copy, replacing=True)
    steps = [
        "BEGIN IMMEDIATE;",
        *scripts[version:],
        f"PRAGMA application_id = {APPLICATION_ID};",
        f"PRAGMA user_version = {len(scripts)};",
        "COMMIT;",
    ]
    try:
        await connection.executescript("\n".join(steps))
    finally:
        await connection.rollback()
