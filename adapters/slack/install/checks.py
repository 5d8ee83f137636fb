"""Asks Slack whether the tokens are good and may do all that the bot needs."""

from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.api import SlackApi, open_api
from adapters.slack.failures import Failure
from adapters.slack.install.credentials import EVENTS_PATH, Credentials, OAuthClient, uses_uploads
from adapters.slack.install.manifest import NEEDED_SCOPES, OPTIONAL_SCOPES, UPLOAD_SCOPES
from adapters.slack.retry import checking_token
from adapters.slack.workspaces import Workspace, sign_in

_BLAMED = {"invalid_client_id": "SLACK_CLIENT_ID", "bad_client_secret": "SLACK_CLIENT_SECRET"}


async def check(settings: Settings) -> list[str]:
    """Lines for the operator to read. Raises `OperatorError` if the bot could not serve."""
    credentials = Credentials.of(settings)
    access = credentials.access
    try:
        async with open_api(settings.slack_api_url) as api:
            if isinstance(access, OAuthClient):
                lines = await _check_client(api, access)
            else:
                lines = await _check_token(api, access, settings)
            if credentials.app_token:
                with checking_token("SLACK_APP_TOKEN"):
                    await api.socket_url(credentials.app_token)
    except Failure as failure:
        setting = "SLACK_CLIENT_ID" if isinstance(access, OAuthClient) else "SLACK_BOT_TOKEN"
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
    losses = list(OPTIONAL_SCOPES.items())
    if uses_uploads(settings):
        losses += ((scope, "boards stay text") for scope in UPLOAD_SCOPES)
    return [
        f"SLACK_BOT_TOKEN is good for the workspace {workspace.name}.",
        *(f"Without {scope}, {loss}." for scope, loss in losses if workspace.lacks(scope)),
    ]


async def _check_client(api: SlackApi, app: OAuthClient) -> list[str]:
    """No method tests a client, but an exchange without a code may say what else is wrong."""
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
        return "MANCALA_SLACK_UPLOADS is on, so boards are uploaded as pictures."
    return "Boards are text; set MANCALA_PUBLIC_URL or MANCALA_SLACK_UPLOADS for pictures."
