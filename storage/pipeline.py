"""Carries one transaction's statements to SQLite's thread, in as few trips as it can.

On a busy event loop a trip takes far longer than a statement, and the writer's lock is held for
all of it. So a statement whose result nobody needs waits, and goes with the next that has one.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from storage.connecting import Connection, InlineReader, Statement, Values


class Pipeline:
    def __init__(self, connection: Connection | InlineReader) -> None:
        self._connection = connection
        self._waiting: list[Statement] = []
        self._in_transaction = False

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[None]:
        """Commit on leaving, or change nothing if the block raises."""
        self._in_transaction = True
        self.queue(begin)
        try:
            yield
            await self.run("COMMIT")
        except BaseException:
            # The connection's thread works in order, so even if this task is cancelled again,
            # the rollback runs before the next transaction begins.
            await asyncio.shield(self._connection.rollback())
            raise
        finally:
            self._in_transaction, self._waiting = False, []

    def queue(self, sql: str, values: Values = ()) -> None:
        """If it fails, the next `run` raises, and nothing after it is run."""
        if not self._in_transaction:
            raise RuntimeError("Outside a transaction, this change would never be sent.")
        self._waiting.append((sql, values))

    async def run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        statements, self._waiting = [*self._waiting, (sql, values)], []
        return await self._connection.run_in_order(statements)
