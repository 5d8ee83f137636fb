"""Carries one transaction's statements to SQLite's thread, in as few trips as it can.

On a busy event loop a trip takes far longer than a statement, and the writer's lock is held for
all of it. So a statement whose result nobody needs waits, and goes with the next that has one.
"""

import sqlite3

from storage.connecting import Connection, Statement, Values


class Pipeline:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: list[Statement] = []

    def queue(self, sql: str, values: Values = ()) -> None:
        """If it fails, the next `run` raises, and nothing after it is run."""
        self._waiting.append((sql, values))

    async def run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        statements, self._waiting = [*self._waiting, (sql, values)], []
        return await self._connection.run_in_order(statements)
