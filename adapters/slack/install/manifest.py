"""The description from which Slack creates the app."""

from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.install import credentials
from adapters.slack.payloads import HOME_OPENED, JOINED, MENTIONED, REMOVAL_EVENTS, WRITTEN_TO
from adapters.slack.pictures.upload import UPLOAD_SCOPES
from bot.assembly import FEATURES
from bot.chat.labels import DESCRIPTION
from bot.chat.parsing.command import ROOT

NEEDED_SCOPES = ("commands", "chat:write", "users:read")
OPTIONAL_SCOPES = {
    "chat:write.public": "the bot must be invited to every channel",
    "channels:read": "a public channel's creator can't change its settings",
    "groups:read": "a private channel's creator can't change its settings",
    "im:write": (
        "people can't get notices by direct message or export their data, "
        "and their Messages tab may be taken for a conversation with someone else"
    ),
    "mpim:write": "nobody can be challenged from the Home or Messages tab",
    "files:write": "people can't export their data, or get or share a GIF",
    "app_mentions:read": "the bot doesn't answer when it is mentioned",
    "im:history": "the bot doesn't answer what is written to it",
}
"""What is lost without each."""
FOR_UPLOADS = {
    **dict.fromkeys(UPLOAD_SCOPES, "boards stay text"),
    "channels:join": "boards may be text in a channel until the bot is invited",
}
_EVENTS = (HOME_OPENED, JOINED, MENTIONED, WRITTEN_TO, *REMOVAL_EVENTS)


def scopes(settings: Settings) -> list[str]:
    for_uploads = FOR_UPLOADS if credentials.uses_uploads(settings) else ()
    return list(dict.fromkeys((*NEEDED_SCOPES, *OPTIONAL_SCOPES, *for_uploads)))


def manifest(settings: Settings) -> dict[str, object]:
    url = _request_url(settings)
    delivery = {"request_url": url} if url else {}
    oauth: dict[str, object] = {"scopes": {"bot": scopes(settings)}}
    if credentials.uses_oauth(settings):
        oauth["redirect_urls"] = [
            credentials.public_url_for_oauth(settings) + credentials.REDIRECT_PATH
        ]
    command = {
        "command": f"/{ROOT}",
        "description": DESCRIPTION,
        "usage_hint": " | ".join(FEATURES.commands),
        "should_escape": True,  # or mentions arrive as names, which are not unique
        **({"url": url} if url else {}),
    }
    return {
        "display_information": {"name": ROOT, "description": DESCRIPTION},
        "features": {
            "bot_user": {"display_name": ROOT, "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [command],
        },
        "oauth_config": oauth,
        "settings": {
            "interactivity": {"is_enabled": True, **delivery},
            "event_subscriptions": {
                "bot_events": list(_EVENTS),
                **delivery,
            },
            "socket_mode_enabled": url is None,
            "org_deploy_enabled": credentials.uses_oauth(settings),
            "token_rotation_enabled": False,
        },
    }


def _request_url(settings: Settings) -> str | None:
    if not credentials.uses_http(settings):
        return None
    if settings.mancala_public_url is None:
        raise OperatorError(
            "Slack over HTTP needs MANCALA_PUBLIC_URL, the address that it should call."
        )
    return settings.mancala_public_url + credentials.EVENTS_PATH
