"""Secrets that belong to this database."""

import hmac
import secrets

from storage.queries import Queries


class Keys(Queries):
    _for_fingerprints: bytes | None = None
    """Read only once, as forgetting a busy player takes thousands."""

    async def for_pictures(self) -> bytes:
        [(key,)] = await self._run("SELECT value FROM keys WHERE name = 'pictures'")
        return bytes(key)

    async def fingerprint(self, *ids: str) -> bytes:
        """A keyed hash of a platform and a user, or of two such pairs. It can't be reversed."""
        if (key := self._for_fingerprints) is None:
            [(key,)] = await self._run("SELECT value FROM keys WHERE name = 'fingerprints'")
            self._for_fingerprints = key
        return hmac.digest(key, ":".join(ids).encode(errors="replace"), "sha256")[:16]


def new_salt() -> str:
    return f"-{secrets.token_hex(3)}"
