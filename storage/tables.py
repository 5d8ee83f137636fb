"""The base of the classes that hold the SQL."""

import sqlite3
from collections.abc import Mapping, Sequence

import aiosqlite

Values = Sequence[object] | Mapping[str, object]


class Table:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def _run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        # One call, and so one trip to the connection's thread, where a cursor would take three.
        return list(await self._connection.execute_fetchall(sql, values))

    async def _one(self, sql: str, values: Values = ()) -> sqlite3.Row | None:
        rows = await self._run(sql, values)
        return rows[0] if rows else None

    async def _column(self, sql: str, values: Values = ()) -> list[int]:
        return [row[0] for row in await self._run(sql, values)]

    async def _insert(self, table: str, row: Mapping[str, object], verb: str = "INSERT") -> int:
        """Add a row and return its id. Table and column names never come from users."""
        slots = ", ".join(f":{column}" for column in row)
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({slots})"
        added = await self._connection.execute_insert(sql, row)
        assert added is not None
        return int(added[0])

    async def _update(self, table: str, row_id: int, row: Mapping[str, object]) -> None:
        changes = ", ".join(f"{column} = :{column}" for column in row)
        await self._run(f"UPDATE {table} SET {changes} WHERE id = :id", {**row, "id": row_id})
