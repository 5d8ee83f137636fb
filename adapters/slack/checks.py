"""Asks Slack whether the tokens are good and may do all that the bot needs."""

from adapters.settings import Settings
from adapters.slack.credentials import EVENTS_PATH, Credentials
from adapters.slack.failures import Failure
from adapters.slack.manifest import NEEDED_SCOPES, OPTIONAL_SCOPES
from adapters.slack.patience import presenting
from adapters.slack.wire import open_wire
from adapters.slack.workspaces import Workspace, sign_in
from adapters.trouble import Trouble


async def check(settings: Settings) -> list[str]:
    """Lines for the operator to read. Raises `Trouble` if the bot could not serve."""
    credentials = Credentials.of(settings)
    try:
        async with open_wire(settings.slack_api_url) as wire:
            with presenting("SLACK_BOT_TOKEN"):
                workspace = await sign_in(wire.client(credentials.bot_token))
            if credentials.app_token:
                with presenting("SLACK_APP_TOKEN"):
                    await wire.socket_url(credentials.app_token)
    except Failure as failure:
        suspect = "SLACK_API_URL" if settings.slack_api_url else "the network"
        raise Trouble(
            f"Can't reach Slack to check SLACK_BOT_TOKEN ({failure}); check {suspect}."
        ) from None
    require_scopes(workspace)
    return _findings(settings, credentials, workspace)


def require_scopes(workspace: Workspace) -> None:
    if missing := [scope for scope in NEEDED_SCOPES if _lacks(workspace, scope)]:
        raise Trouble(
            f"SLACK_BOT_TOKEN lacks {', '.join(missing)}; "
            "apply the manifest from `mancala slack-manifest` and reinstall the app."
        )


def _lacks(workspace: Workspace, scope: str) -> bool:
    return workspace.scopes is not None and scope not in workspace.scopes


def _findings(settings: Settings, credentials: Credentials, workspace: Workspace) -> list[str]:
    public_url = settings.mancala_public_url
    lines = [f"SLACK_BOT_TOKEN is good for the workspace {workspace.name}."]
    if credentials.app_token:
        lines.append("SLACK_APP_TOKEN is good for Socket Mode.")
    else:
        address = (public_url or "") + EVENTS_PATH
        lines.append(f"Requests come to {address}; only one can prove SLACK_SIGNING_SECRET.")
    for scope, loss in OPTIONAL_SCOPES.items():
        if _lacks(workspace, scope):
            lines.append(f"Without {scope}, {loss}.")
    if public_url:
        lines.append(f"Boards are pictures, which Slack fetches from {public_url}.")
    else:
        lines.append("Boards are text; set MANCALA_PUBLIC_URL for pictures.")
    return lines
