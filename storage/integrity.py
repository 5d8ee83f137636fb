"""SQLite's own checks of a database."""

import sqlite3


def faults_in(connection: sqlite3.Connection) -> list[str]:
    """Raises `sqlite3.DatabaseError` if the damage is too great for the checks to finish."""
    pages = connection.execute("PRAGMA integrity_check").fetchall()
    orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
    faults = [row[0] for row in pages if row[0] != "ok"]
    return faults + [f"a row in {row[0]} refers to a missing one in {row[2]}" for row in orphans]
