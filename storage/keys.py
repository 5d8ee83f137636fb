"""Secrets that belong to this database."""

import secrets

from storage.tables import Table


class Keys(Table):
    async def for_pictures(self) -> bytes:
        [(key,)] = await self._run("SELECT value FROM keys WHERE name = 'pictures'")
        return bytes(key)


def new_salt() -> str:
    return f"-{secrets.token_hex(3)}"
