"""The workspaces that the bot is installed in, and the client that acts in each."""

from dataclasses import dataclass

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.failures import calling_slack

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


class Workspaces:
    """All that knows there is only one token. The rest of the adapter asks by server id."""

    def __init__(self, only: Workspace) -> None:
        self._only = only

    def server_of(self, team: str | None, enterprise: str | None) -> str:
        """A channel shared within an organisation is one place, whichever workspace asks."""
        is_ours = enterprise is not None and enterprise == self._only.enterprise
        return team if team and not is_ours else self._only.id

    async def find(self, server: str) -> Workspace:
        return self._only
