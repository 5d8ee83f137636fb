"""Remembers which uploaded picture each message shows, and deletes those that none does.

A file is deleted once its message shows another. One that no public message ever showed is deleted
after a day, because Slack never says when a private message goes.
"""

import logging

from adapters.slack.failures import Failure
from adapters.slack.workspaces import PLATFORM, Workspaces
from bot.chat.chat import Chat
from bot.retry import Cooldowns
from bot.service.platform_store import PlatformStore
from storage.errors import StorageError

log = logging.getLogger(__name__)

UNATTACHED_FOR = 24 * 3600.0
REMEMBERED_FOR = 30 * 24 * 3600.0
"""A message that has not changed for so long keeps its picture for good."""
SWEPT_A_ROUND = 25

_GONE = frozenset({"file_deleted", "file_not_found"})


class PictureCleanup:
    def __init__(self, chat: Chat, workspaces: Workspaces) -> None:
        self._workspaces = workspaces
        self._unattached = chat.platform_store(PLATFORM, "loose picture")
        self._shown = chat.platform_store(PLATFORM, "shown picture")
        self._replaced = chat.platform_store(PLATFORM, "spent picture")
        self._cooldowns = Cooldowns()

    async def note_upload(self, server: str, file: str) -> None:
        await self._unattached.put(file, server)

    async def note_shown(self, server: str, channel: str, message: str, file: str | None) -> None:
        """Record which file a message shows. It never raises, as a retry would post it again."""
        key = f"{server}/{channel}/{message}"
        try:
            earlier = await self._shown.get(key)
            if earlier:
                await self._replaced.put(earlier, server)
            if file:
                await self._shown.put(key, file)
                await self._unattached.take(file)
            elif earlier:
                await self._shown.take(key)
        except StorageError as error:
            log.warning("Could not note which picture a message shows: %s", error)

    async def shows_picture(self, server: str, channel: str, message: str) -> bool:
        try:
            return await self._shown.get(f"{server}/{channel}/{message}") is not None
        except StorageError:
            return False

    async def sweep(self) -> None:
        for store, age in ((self._replaced, 0.0), (self._unattached, UNATTACHED_FOR)):
            for file, server in (await store.oldest(SWEPT_A_ROUND, age)).items():
                await self._delete(store, file, server)
        for key in await self._shown.oldest(SWEPT_A_ROUND, REMEMBERED_FOR):
            await self._shown.take(key)

    async def _delete(self, store: PlatformStore, file: str, server: str) -> None:
        if server in self._cooldowns:
            return
        if workspace := await self._workspaces.find(server):
            try:
                await workspace.client.files_delete(file=file)
            except Failure as failure:
                if failure.passing:
                    self._cooldowns.start(server, failure.cooldown)
                    return
                if failure.code not in _GONE:
                    log.warning("Slack would not delete an old picture: %s", failure)
        await store.take(file)
