"""The base of the classes that hold the SQL."""

import sqlite3
from collections.abc import Iterable, Mapping

from storage.connecting import Values
from storage.pipeline import Pipeline


def listed(ids: Iterable[int]) -> str:
    """For `IN (…)`."""
    return ", ".join(f"{each:d}" for each in ids)


class Table:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    async def _run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return await self._pipeline.run(sql, values)

    async def _one(self, sql: str, values: Values = ()) -> sqlite3.Row | None:
        rows = await self._run(sql, values)
        return rows[0] if rows else None

    async def _column(self, sql: str, values: Values = ()) -> list[int]:
        return [row[0] for row in await self._run(sql, values)]

    def _change(self, sql: str, values: Values = ()) -> None:
        """Later queries see the change. An error in it is raised by the next, or by the commit."""
        self._pipeline.queue(sql, values)

    def _insert(self, table: str, row: Mapping[str, object], verb: str = "INSERT") -> None:
        """Table and column names never come from users.

        The slots have no names because sqlite3 gives up the interpreter lock to look up each one.
        """
        slots = ", ".join("?" * len(row))
        self._change(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({slots})", [*row.values()])

    def _upsert(self, table: str, key: Mapping[str, object], rest: Mapping[str, object]) -> None:
        """Unlike REPLACE, it lets triggers see the row that was there."""
        row = {**key, **rest}
        changes = ", ".join(f"{column} = excluded.{column}" for column in rest)
        self._change(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}",
            [*row.values()],
        )

    def _update(self, table: str, row_id: int, row: Mapping[str, object]) -> None:
        changes = ", ".join(f"{column} = ?" for column in row)
        self._change(f"UPDATE {table} SET {changes} WHERE id = ?", [*row.values(), row_id])

    async def _newest_id(self) -> int:
        [row_id] = await self._column("SELECT last_insert_rowid()")
        return row_id
