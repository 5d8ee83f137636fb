"""A key-value store in the database, for one kind of record that an adapter must keep."""

from dataclasses import dataclass

from bot.service.repository import GameRepository


@dataclass(frozen=True, slots=True)
class PlatformStore:
    """One platform's records of one kind. Every method may raise `StorageError`."""

    repository: GameRepository
    platform: str
    kind: str

    async def get(self, key: str) -> str | None:
        async with self.repository.looking_up() as tx:
            return await tx.storage.platform_records.get(self.platform, self.kind, key)

    async def oldest(self, limit: int, age: float = 0.0) -> dict[str, str]:
        """Up to `limit` of the oldest records that were saved at least `age` seconds ago."""
        async with self.repository.reading() as tx:
            records = tx.storage.platform_records
            return await records.saved_before(self.platform, self.kind, tx.now - age, limit)

    async def put(self, key: str, value: str) -> None:
        async with self.repository.writing() as tx:
            await tx.storage.platform_records.put(self.platform, self.kind, key, value, tx.now)

    async def take(self, key: str) -> str | None:
        """Remove a record and return its value. Of several callers at once, only one gets it."""
        async with self.repository.writing() as tx:
            value = await tx.storage.platform_records.get(self.platform, self.kind, key)
            await tx.storage.platform_records.remove(self.platform, self.kind, key)
            return value
