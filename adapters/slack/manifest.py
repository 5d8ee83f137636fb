"""The description from which Slack creates the app."""

from adapters.settings import Settings
from adapters.slack.credentials import EVENTS_PATH, uses_http
from adapters.trouble import Trouble
from bot.chat.command import ROOT
from bot.chat.table import COMMANDS, DESCRIPTION

NEEDED_SCOPES = ("commands", "chat:write", "users:read")
POST_UNINVITED = "chat:write.public"


def manifest(settings: Settings) -> dict[str, object]:
    url = _request_url(settings)
    command = {
        "command": f"/{ROOT}",
        "description": DESCRIPTION,
        "usage_hint": " | ".join(COMMANDS),
        "should_escape": True,  # or mentions arrive as names, which are not unique
        **({"url": url} if url else {}),
    }
    return {
        "display_information": {"name": ROOT, "description": DESCRIPTION},
        "features": {
            "bot_user": {"display_name": ROOT, "always_online": True},
            "app_home": {
                "home_tab_enabled": False,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [command],
        },
        "oauth_config": {"scopes": {"bot": [*NEEDED_SCOPES, POST_UNINVITED]}},
        "settings": {
            "interactivity": {"is_enabled": True, **({"request_url": url} if url else {})},
            "socket_mode_enabled": url is None,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }


def _request_url(settings: Settings) -> str | None:
    if not uses_http(settings):
        return None
    if settings.mancala_public_url is None:
        raise Trouble("Slack over HTTP needs MANCALA_PUBLIC_URL, the address that it should call.")
    return settings.mancala_public_url + EVENTS_PATH
