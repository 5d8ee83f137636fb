"""The one-use values that tie the end of an installation to its start."""

import asyncio
import secrets

from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore

from bot.service.drawer import Drawer

LIFETIME = 600
MOST_OPEN = 500
"""Anyone may start an installation, so this bounds what a crawler can put in the database."""


class Crowded(Exception):
    """Too many installations are under way."""


class States(AsyncOAuthStateStore):
    def __init__(self, drawer: Drawer) -> None:
        self._drawer = drawer
        self._issuing = asyncio.Lock()

    async def async_issue(self, *_args: object, **_named: object) -> str:
        async with self._issuing:
            if len(await self._drawer.oldest(MOST_OPEN)) >= MOST_OPEN:
                raise Crowded
            state = secrets.token_urlsafe(32)
            await self._drawer.put(state, "")
            return state

    async def async_consume(self, state: str) -> bool:
        if await self._drawer.get(state) is None or state in await self._expired():
            return False
        return await self._drawer.take(state) is not None

    async def sweep(self) -> None:
        for state in await self._expired():
            await self._drawer.take(state)

    async def _expired(self) -> dict[str, str]:
        return await self._drawer.oldest(MOST_OPEN, LIFETIME)
