"""The workspaces that the bot is installed in, and the client that acts in each."""

from dataclasses import dataclass
from typing import Protocol

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.failures import calling_slack
from adapters.slack.payloads import Origin, Removal
from bot.chat.chat import Chat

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
    """All that knows how many tokens there are. The rest of the adapter asks by server id."""

    async def server_of(self, origin: Origin) -> str: ...

    async def find(self, server: str) -> Workspace | None:
        """None if the bot has no token that is good there."""

    async def note_removal(self, removal: Removal) -> None: ...

    async def try_api(self) -> None:
        """Make a call that changes nothing. Raises `Failure`."""


class ConnectionStatus:
    """A socket outlives a bot token, so its opening does not undo a revocation."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._is_revoked = False

    def note_reach(self, reachable: bool) -> None:
        self._chat.note_connection(PLATFORM, online=reachable and not self._is_revoked)

    def note_revocation(self) -> None:
        self._is_revoked = True
        self._chat.note_connection(PLATFORM, online=False)
