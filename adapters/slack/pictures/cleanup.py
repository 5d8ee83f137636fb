"""Remembers which uploaded pictures each message may show, and deletes those that none does.

A file that no public message shows is deleted after a day, because Slack never says when a private
message goes.
"""

import logging
from collections.abc import Collection
from typing import NamedTuple

from adapters.slack.failures import Failure
from adapters.slack.pictures.budget import DELETIONS, Budget
from adapters.slack.workspaces import PLATFORM, Workspace, Workspaces
from bot.chat.chat import Chat
from bot.retry import Cooldowns
from bot.service.platform_store import PlatformStore
from storage.errors import StorageError

log = logging.getLogger(__name__)

UNATTACHED_FOR = 24 * 3600.0
REMEMBERED_FOR = 30 * 24 * 3600.0
"""A message that has not changed for so long keeps its picture for good."""
SWEPT_A_ROUND = 25
DELETIONS_KEPT_BACK = 8
"""For pictures that must go at once."""

_GONE = frozenset({"file_deleted", "file_not_found"})


class Posted(NamedTuple):
    """A public message."""

    workspace: Workspace
    channel: str
    ts: str

    @property
    def key(self) -> str:
        return f"{self.workspace.id}/{self.channel}/{self.ts}"


class PictureCleanup:
    def __init__(self, chat: Chat, workspaces: Workspaces, budget: Budget) -> None:
        self._workspaces, self._budget = workspaces, budget
        self._unattached = chat.platform_store(PLATFORM, "loose picture")
        self._shown = chat.platform_store(PLATFORM, "shown picture")
        self._replaced = chat.platform_store(PLATFORM, "spent picture")
        self._cooldowns = Cooldowns()

    async def note_upload(self, server: str, file: str) -> None:
        await self._unattached.put(file, server)

    async def files_on(self, message: Posted) -> set[str] | None:
        """The files that it may show, or None if it isn't known to be the bot's to edit."""
        record = await self._shown.get(message.key)
        return None if record is None else set(record.split())

    async def note_files(self, message: Posted, files: Collection[str] | None) -> None:
        """Record what the message may show, or None if it is gone. Its other files are released."""
        earlier = await self.files_on(message)
        if earlier == files:
            return
        for file in (earlier or set()).difference(files or ()):
            await self._replaced.put(file, message.workspace.id)
        if files is None:
            await self._shown.take(message.key)
        else:
            await self._shown.put(message.key, " ".join(files))
        for file in set(files or ()).difference(earlier or ()):
            await self._unattached.take(file)

    async def note_settled(self, message: Posted, files: Collection[str] | None) -> None:
        """`note_files` after a write. It never raises, as the write would then be made again."""
        try:
            await self.note_files(message, files)
        except StorageError as error:
            log.warning("Could not note which picture a message shows: %s", error)

    async def delete(self, workspace: Workspace, file: str) -> None:
        """Delete the file now. Raises `Failure`."""
        self._budget.spend(workspace.id, DELETIONS)
        await delete_file(workspace, file)

    async def sweep(self) -> None:
        for store, age in ((self._replaced, 0.0), (self._unattached, UNATTACHED_FOR)):
            for file, server in (await store.oldest(SWEPT_A_ROUND, age)).items():
                await self._sweep_away(store, file, server)
        for key in await self._shown.oldest(SWEPT_A_ROUND, REMEMBERED_FOR):
            await self._shown.take(key)

    async def _sweep_away(self, store: PlatformStore, file: str, server: str) -> None:
        if server in self._cooldowns or self._budget.left(server, DELETIONS) <= DELETIONS_KEPT_BACK:
            return
        if workspace := await self._workspaces.find(server):
            try:
                await self.delete(workspace, file)
            except Failure as failure:
                if failure.passing:
                    self._cooldowns.start(server, failure.cooldown)
                    return
                log.warning("Slack would not delete an old picture: %s", failure)
        await store.take(file)


async def delete_file(workspace: Workspace, file: str) -> None:
    """Delete the file unless it is gone already. Raises `Failure`."""
    try:
        await workspace.client.files_delete(file=file)
    except Failure as failure:
        if failure.code not in _GONE:
            raise
