"""Text that adapters keep by key."""

from storage.queries import Queries

_OF_KIND = "FROM platform_records WHERE platform = ? AND kind = ?"


class PlatformRecords(Queries):
    async def get(self, platform: str, kind: str, key: str) -> str | None:
        row = await self._one(f"SELECT value {_OF_KIND} AND key = ?", (platform, kind, key))
        return str(row[0]) if row else None

    async def saved_before(
        self, platform: str, kind: str, time: float, limit: int
    ) -> dict[str, str]:
        rows = await self._run(
            f"SELECT key, value {_OF_KIND} AND saved_at <= ? ORDER BY saved_at LIMIT ?",
            (platform, kind, time, limit),
        )
        return {row[0]: row[1] for row in rows}

    async def put(self, platform: str, kind: str, key: str, value: str, now: float) -> None:
        row = {"platform": platform, "kind": kind, "key": key, "value": value, "saved_at": now}
        await self._insert("platform_records", row, "REPLACE")

    async def remove(self, platform: str, kind: str, key: str) -> None:
        await self._run(f"DELETE {_OF_KIND} AND key = ?", (platform, kind, key))
