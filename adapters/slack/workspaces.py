"""The workspaces that the bot is installed in, and the client that acts in each."""

import logging
from dataclasses import dataclass, replace
from typing import Protocol

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure, calling_slack
from adapters.slack.payloads import Origin, Removal
from bot.chat.chat import Chat
from storage.errors import StorageError

log = logging.getLogger(__name__)

PLATFORM = "slack"


@dataclass(frozen=True, slots=True)
class Workspace:
    client: AsyncWebClient
    id: str
    enterprise: str | None
    name: str
    url: str
    bot_user: str
    scopes: frozenset[str] | None
    """None if Slack did not say, as when a proxy drops the header."""

    def lacks(self, scope: str) -> bool:
        return self.scopes is not None and scope not in self.scopes


async def sign_in(client: AsyncWebClient) -> Workspace:
    with calling_slack():
        me = await client.auth_test()
    granted = me.headers.get("x-oauth-scopes")
    return Workspace(
        client,
        id=me["team_id"],
        enterprise=me.get("enterprise_id"),
        name=me.get("team", ""),
        url=me.get("url", "https://slack.com").rstrip("/"),
        bot_user=me["user_id"],
        scopes=None if granted is None else frozenset(granted.replace(",", " ").split()),
    )


class Workspaces(Protocol):
    """Finds a workspace by server id, hiding whether the bot has one token or many."""

    async def server_of(self, origin: Origin) -> str: ...

    async def find(self, server: str) -> Workspace | None:
        """The server's workspace, or None if the bot has no valid token for it."""

    async def note_removal(self, removal: Removal) -> None: ...

    async def try_api(self) -> None:
        """Make a call that changes nothing. Raises `Failure`."""


class ConnectionStatus:
    """Tells the bot if Slack is online. After a revocation it never is, even if a socket opens."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._is_revoked = False

    def note_reach(self, reachable: bool) -> None:
        self._chat.note_connection(PLATFORM, online=reachable and not self._is_revoked)

    def note_revocation(self) -> None:
        self._is_revoked = True
        self._chat.note_connection(PLATFORM, online=False)


class SingleWorkspace:
    """The one workspace that SLACK_BOT_TOKEN serves."""

    def __init__(
        self, only: Workspace, chat: Chat, api: SlackApi, status: ConnectionStatus
    ) -> None:
        self._only = replace(only, client=api.client(only.client.token, self._note_refusal))
        self._chat = chat
        self._status = status
        self._is_revoked = False

    async def server_of(self, origin: Origin) -> str:
        # A channel shared within an organisation is one place, whichever workspace asks.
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
