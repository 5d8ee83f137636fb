"""The base of the classes that hold the SQL."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

import aiosqlite

from storage.connecting import Inline, Values


def listed(ids: Iterable[int]) -> str:
    """Write ids as a list for `IN (…)`."""
    return ", ".join(f"{each:d}" for each in ids)


class Queries:
    """Runs SQL on one connection. The names of tables and columns never come from users."""

    def __init__(self, connection: aiosqlite.Connection | Inline) -> None:
        self._connection = connection

    async def _run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def _run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows and (cursor := await self._connection.executemany(sql, rows)):
            await cursor.close()

    async def _one(self, sql: str, values: Values = ()) -> sqlite3.Row | None:
        rows = await self._run(sql, values)
        return rows[0] if rows else None

    async def _column(self, sql: str, values: Values = ()) -> list[int]:
        return [row[0] for row in await self._run(sql, values)]

    async def _insert(self, table: str, row: Mapping[str, object], verb: str = "INSERT") -> None:
        await self._run(f"{verb} {_into(table, row)}", [*row.values()])

    async def _add(self, table: str, row: Mapping[str, object]) -> int:
        """Insert a row, and return the id that it was given."""
        await self._insert(table, row)
        [row_id] = await self._column("SELECT last_insert_rowid()")
        return row_id

    async def _upsert(
        self, table: str, key: Mapping[str, object], rest: Mapping[str, object]
    ) -> None:
        """Insert a row, or change those columns of the one that has the key."""
        row = {**key, **rest}
        changes = ", ".join(f"{column} = excluded.{column}" for column in rest)
        await self._run(
            f"INSERT {_into(table, row)} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}",
            [*row.values()],
        )

    async def _update(self, table: str, row_id: int, row: Mapping[str, object]) -> None:
        changes = ", ".join(f"{column} = ?" for column in row)
        await self._run(f"UPDATE {table} SET {changes} WHERE id = ?", [*row.values(), row_id])


def _into(table: str, row: Mapping[str, object]) -> str:
    return f"INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
