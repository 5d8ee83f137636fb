"""Asks Slack whether the tokens are good and may do all that the bot needs."""

import asyncio
import math
from pathlib import Path

from slack_sdk.web.async_client import AsyncWebClient

from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.api import SlackApi, open_api
from adapters.slack.failures import UNTRUSTED, Failure
from adapters.slack.install.credentials import EVENTS_PATH, Credentials, OAuthClient, uses_uploads
from adapters.slack.install.installations import RECORD_KIND, Grant
from adapters.slack.install.manifest import FOR_UPLOADS, NEEDED_SCOPES, OPTIONAL_SCOPES
from adapters.slack.payloads import HOME_OPENED
from adapters.slack.retry import checking_token
from adapters.slack.workspaces import PLATFORM, Workspace, sign_in
from bot.service.limits import Limits
from bot.service.platform_store import PlatformStore
from bot.service.repository import GameRepository
from storage.database import open_database
from storage.errors import StorageError

MOST_INSTALLATIONS = 100_000
MOST_NAMED = 5

_BLAMED = {"invalid_client_id": "SLACK_CLIENT_ID", "bad_client_secret": "SLACK_CLIENT_SECRET"}
_UPGRADE = "paste a fresh `mancala slack-manifest` under App Manifest"


async def check(settings: Settings) -> list[str]:
    """Check the credentials, and return lines to print. Raises `OperatorError` if they won't do."""
    credentials = Credentials.of(settings)
    access = credentials.access
    try:
        async with open_api(settings.slack_api_url) as api:
            if isinstance(access, OAuthClient):
                lines = await _check_client(api, access)
                lines += await _check_installations(api, access, settings)
            else:
                lines = await _check_token(api, access, settings)
            if credentials.app_token:
                with checking_token("SLACK_APP_TOKEN"):
                    await api.socket_url(credentials.app_token)
    except Failure as failure:
        setting = "SLACK_CLIENT_ID" if isinstance(access, OAuthClient) else "SLACK_BOT_TOKEN"
        if failure.code == UNTRUSTED:
            raise OperatorError(f"Can't check {setting}, as {failure.detail}.") from None
        suspect = "SLACK_API_URL" if settings.slack_api_url else "the network"
        raise OperatorError(
            f"Can't reach Slack to check {setting} ({failure}); check {suspect}."
        ) from None
    return [*lines, _transport(settings, credentials), _boards(settings)]


def require_scopes(workspace: Workspace) -> None:
    if missing := [scope for scope in NEEDED_SCOPES if workspace.lacks(scope)]:
        raise OperatorError(
            f"SLACK_BOT_TOKEN lacks {', '.join(missing)}; "
            "apply the manifest from `mancala slack-manifest` and reinstall the app."
        )


async def _check_token(api: SlackApi, token: str, settings: Settings) -> list[str]:
    with checking_token("SLACK_BOT_TOKEN"):
        workspace = await sign_in(api.client(token))
    require_scopes(workspace)
    lacking = [
        f"Without {scope}, {loss}." for scope, loss in _losses(settings) if workspace.lacks(scope)
    ]
    return [
        f"SLACK_BOT_TOKEN is good for the workspace {workspace.name}.",
        *lacking,
        *([f"To add scopes, {_UPGRADE} and reinstall the app."] if lacking else []),
        await _check_home(workspace.client, workspace.bot_user),
    ]


def _losses(settings: Settings) -> list[tuple[str, str]]:
    return [*OPTIONAL_SCOPES.items(), *(FOR_UPLOADS.items() if uses_uploads(settings) else ())]


async def _check_home(client: AsyncWebClient, bot_user: str) -> str:
    """Test the Home tab by publishing the bot's own, unseen one. Returns a line to print."""
    # A bot token can't read the manifest, but Slack may refuse a Home tab that is turned off.
    try:
        await client.views_publish(
            user_id=bot_user, view={"type": "home", "blocks": [{"type": "divider"}]}
        )
    except Failure as failure:
        if failure.code == "not_enabled":
            return f"The Home tab is off; for it and the {HOME_OPENED} event, {_UPGRADE}."
    return f"Only opening the Home tab can prove it and {HOME_OPENED}; if it is blank, {_UPGRADE}."


async def _check_installations(api: SlackApi, app: OAuthClient, settings: Settings) -> list[str]:
    try:
        grants = await stored_grants(settings.serving_database)
    except StorageError:
        return ["The installations could not be read from the database."]
    lines = [f"Installations: {len(grants)}."]
    for scope, loss in _losses(settings):
        if lacking := [server for server, grant in grants.items() if scope not in grant.scopes]:
            more = f" and {len(lacking) - MOST_NAMED} more" if lacking[MOST_NAMED:] else ""
            lines.append(f"Without {scope} in {', '.join(lacking[:MOST_NAMED])}{more}, {loss}.")
    if lines[1:]:
        lines.append(f"To add scopes, {_UPGRADE}, and have them reinstall at {app.install_url}.")
    if grants:  # the tab is the app's setting, so any one workspace will do
        newest = max(grants.values(), key=lambda grant: grant.installed_at)
        lines.append(await _check_home(api.client(newest.token), newest.bot_user))
    return lines


async def stored_grants(path: Path) -> dict[str, Grant]:
    if not await asyncio.to_thread(path.exists):
        return {}
    async with open_database(path, read_only=True) as database:
        # With the clock at infinity, every record is old enough to be listed.
        store = PlatformStore(
            GameRepository(database, lambda: math.inf, Limits(), ()), PLATFORM, RECORD_KIND
        )
        records = await store.oldest(MOST_INSTALLATIONS)
    return {server: Grant.read(record) for server, record in records.items()}


async def _check_client(api: SlackApi, app: OAuthClient) -> list[str]:
    """Test the OAuth client by an exchange with no code, as Slack has no method that tests one."""
    try:
        await api.client(None).oauth_v2_access(client_id=app.id, client_secret=app.secret, code="")
    except Failure as failure:
        if failure.passing:
            raise
        if setting := _BLAMED.get(failure.code):
            with checking_token(setting):
                raise
    return [f"Workspaces install at {app.install_url}; only that can prove SLACK_CLIENT_SECRET."]


def _transport(settings: Settings, credentials: Credentials) -> str:
    if credentials.app_token:
        return "SLACK_APP_TOKEN is good for Socket Mode."
    address = (settings.mancala_public_url or "") + EVENTS_PATH
    return f"Requests come to {address}; only one can prove SLACK_SIGNING_SECRET."


def _boards(settings: Settings) -> str:
    if public_url := settings.mancala_public_url:
        return f"Boards are pictures, which Slack fetches from {public_url}."
    if uses_uploads(settings):
        return (
            "With its scopes, boards are uploaded as pictures; `doctor --post CHANNEL` tries one."
        )
    return "Boards are text, as MANCALA_SLACK_UPLOADS is false."
