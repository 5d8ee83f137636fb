"""A place in the database for one kind of thing that an adapter must remember."""

from dataclasses import dataclass

from bot.service.shelf import Shelf


@dataclass(frozen=True, slots=True)
class Drawer:
    """Every method raises `StorageError` if the database fails."""

    shelf: Shelf
    platform: str
    kind: str

    async def get(self, key: str) -> str | None:
        async with self.shelf.reading() as page:
            return await page.store.platform_records.get(self.platform, self.kind, key)

    async def oldest(self, limit: int, age: float = 0.0) -> dict[str, str]:
        """Those that were saved at least `age` seconds ago."""
        async with self.shelf.reading() as page:
            records = page.store.platform_records
            return await records.saved_before(self.platform, self.kind, page.now - age, limit)

    async def put(self, key: str, value: str) -> None:
        async with self.shelf.writing() as page:
            await page.store.platform_records.put(self.platform, self.kind, key, value, page.now)

    async def take(self, key: str) -> str | None:
        """Remove it. Of several callers at once, only one gets the value."""
        async with self.shelf.writing() as page:
            value = await page.store.platform_records.get(self.platform, self.kind, key)
            await page.store.platform_records.remove(self.platform, self.kind, key)
            return value
