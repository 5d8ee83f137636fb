"""The one workspace that SLACK_BOT_TOKEN serves."""

import logging
from dataclasses import replace

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure
from adapters.slack.payloads import Origin, Removal
from adapters.slack.workspaces import PLATFORM, ConnectionStatus, Workspace
from bot.chat.chat import Chat
from storage.errors import StorageError

log = logging.getLogger(__name__)


class SingleWorkspace:
    def __init__(
        self, only: Workspace, chat: Chat, api: SlackApi, status: ConnectionStatus
    ) -> None:
        self._only = replace(only, client=api.client(only.client.token, self._note_refusal))
        self._chat = chat
        self._status = status
        self._is_revoked = False

    async def server_of(self, origin: Origin) -> str:
        """A channel shared within an organisation is one place, whichever workspace asks."""
        is_ours = origin.enterprise is not None and origin.enterprise == self._only.enterprise
        return origin.team if origin.team and not is_ours else self._only.id

    async def find(self, server: str) -> Workspace | None:
        return None if self._is_revoked else self._only

    async def note_removal(self, removal: Removal) -> None:
        if removal.removes(self._only.bot_user):
            await self._leave(await self.server_of(removal.origin))

    async def try_api(self) -> None:
        await self._only.client.auth_test()

    async def _note_refusal(self, failure: Failure) -> None:
        if failure.is_revocation:
            await self._leave(self._only.id)

    async def _leave(self, server: str) -> None:
        if server == self._only.id and not self._is_revoked:
            self._is_revoked = True
            self._status.note_revocation()
            log.warning("Slack revoked SLACK_BOT_TOKEN; reinstall the app and set the new token")
        try:
            await self._chat.removed_from(PLATFORM, server)
        except StorageError:
            log.exception("Could not note the removal from the Slack workspace %s", server)
