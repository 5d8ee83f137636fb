"""Keeps the numbers that buttons hold from being given out again after a restore or a fresh start.

Buttons stay in channels, so one for a lost game or tournament would act on the next to get its
number. The highest numbers so far are therefore also kept in a file beside the database.
Puzzles and saved lines need none of this, because their ids are hashes of what they hold.
"""

import logging
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiosqlite

log = logging.getLogger(__name__)

TABLES = ("games", "tournaments", "moderation_log", "players", "pairings")
"""Those whose ids are in controls, in the order in which the file lists their highest."""
_NEVER_SHOWN = {"players", "pairings"}
SKIPPED_AT_LEAST = 1000
LARGEST = 10**12


async def keep_numbers_unique(
    writer: aiosqlite.Connection, database: Path, *, is_backup: bool
) -> None:
    """Skip the numbers that may have been given out, and note each new one from now on."""
    file = database.with_name(f"{database.name}-last-game")
    await writer.create_function("note_number", 2, partial(_note, file))
    await writer.execute("BEGIN IMMEDIATE")
    sequences = await writer.execute_fetchall("SELECT name, seq FROM sqlite_sequence")
    stored = {row["name"]: row["seq"] for row in sequences}
    for table, noted in _read(file).items():
        last = stored.get(table, 0)
        highest = max(noted, _generous_guess(table, last) if is_backup else last)
        _note(file, table, highest)
        if highest > last:
            await writer.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            await writer.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))
        await writer.execute(
            f"CREATE TEMP TRIGGER note_{table} AFTER INSERT ON {table}"
            f" BEGIN SELECT note_number('{table}', new.id); END"
        )
    await writer.commit()


def _generous_guess(table: str, last: int) -> int:
    """How far the numbers may have got since a backup, which may have come without the file."""
    if table in _NEVER_SHOWN:
        return max(last + SKIPPED_AT_LEAST, int(time.time()))
    return 2 * last + SKIPPED_AT_LEAST


def _read(file: Path) -> dict[str, int]:
    highest = dict.fromkeys(TABLES, 0)
    with suppress(OSError, ValueError):
        for table, number in zip(TABLES, file.read_text().split(), strict=False):
            highest[table] = min(int(number), LARGEST)
    return highest


def _note(file: Path, table: str, number: int) -> None:
    """Record a number, while holding the database's write lock, which guards the file too.

    The file isn't synced: after a power cut, the database itself is intact.
    """
    highest = _read(file)
    if number > highest[table]:
        try:
            file.write_text(" ".join(map(str, (highest | {table: number}).values())) + "\n")
        except OSError as error:
            log.warning("Could not save %s: %s", file, error.strerror)
