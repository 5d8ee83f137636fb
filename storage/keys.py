"""Secrets that belong to this database."""

import hmac
import secrets

from storage.tables import Table


class Keys(Table):
    _for_fingerprints: bytes | None = None
    """Read only once, as forgetting a busy player takes thousands."""

    async def for_pictures(self) -> bytes:
        [(key,)] = await self._run("SELECT value FROM keys WHERE name = 'pictures'")
        return bytes(key)

    async def fingerprint(self, *ids: str) -> bytes:
        """Of a platform and a user, or of two such pairs. The ids can't be read from it."""
        if (key := self._for_fingerprints) is None:
            [(key,)] = await self._run("SELECT value FROM keys WHERE name = 'fingerprints'")
            self._for_fingerprints = key
        return hmac.digest(key, ":".join(ids).encode(errors="replace"), "sha256")[:16]


def new_salt() -> str:
    return f"-{secrets.token_hex(3)}"
