"""Which Slack settings go together, and how requests arrive as a result."""

import re
from dataclasses import dataclass
from typing import Self

from pydantic import SecretStr

from adapters.errors import OperatorError
from adapters.settings import Settings

EVENTS_PATH = "/slack/events"
INSTALL_PATH = "/slack/install"
REDIRECT_PATH = "/slack/oauth_redirect"


def wants_slack(settings: Settings) -> bool:
    tokens = settings.slack_bot_token, settings.slack_app_token, settings.slack_signing_secret
    return any(tokens) or uses_oauth(settings)


def uses_oauth(settings: Settings) -> bool:
    return bool(settings.slack_client_id or settings.slack_client_secret)


def uses_uploads(settings: Settings) -> bool:
    # A public address wins, because a picture at a URL costs no calls and leaves no file.
    return settings.mancala_slack_uploads and not settings.mancala_public_url


def public_url_for_oauth(settings: Settings) -> str:
    if settings.mancala_public_url is None:
        raise OperatorError(
            "SLACK_CLIENT_ID needs MANCALA_PUBLIC_URL, where workspaces install the app."
        )
    return settings.mancala_public_url


def uses_http(settings: Settings) -> bool:
    # An app token wins, because turning Socket Mode on stops Slack's HTTP requests.
    return bool(settings.slack_signing_secret) and not settings.slack_app_token


@dataclass(frozen=True, slots=True, repr=False)
class OAuthClient:
    id: str
    secret: str
    install_url: str
    redirect_url: str

    @classmethod
    def of(cls, settings: Settings) -> Self:
        client_id, secret = settings.slack_client_id, _reveal(settings.slack_client_secret)
        if settings.slack_bot_token:
            raise OperatorError(
                "Set SLACK_BOT_TOKEN for one workspace, or SLACK_CLIENT_ID and "
                "SLACK_CLIENT_SECRET for many, but not both."
            )
        if not client_id:
            raise OperatorError(
                "SLACK_CLIENT_SECRET needs SLACK_CLIENT_ID, from the app's settings."
            )
        if not re.fullmatch(r"[0-9]+\.[0-9]+", client_id):
            raise OperatorError(
                "SLACK_CLIENT_ID must be the app's client id, two numbers and a dot."
            )
        if not secret:
            raise OperatorError(
                "SLACK_CLIENT_ID needs SLACK_CLIENT_SECRET, from the app's settings."
            )
        if secret.startswith(("xox", "xapp-")):
            raise OperatorError("SLACK_CLIENT_SECRET holds a token, not the app's client secret.")
        url = public_url_for_oauth(settings)
        return cls(client_id, secret, url + INSTALL_PATH, url + REDIRECT_PATH)


@dataclass(frozen=True, slots=True, repr=False)
class Credentials:
    """Slack's validated credentials. Exactly one of `app_token` and `signing_secret` is set."""

    access: str | OAuthClient
    """One workspace's bot token, or the means of getting one from each."""
    app_token: str | None = None
    signing_secret: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> Self:
        access = OAuthClient.of(settings) if uses_oauth(settings) else _bot_token(settings)
        app = _reveal(settings.slack_app_token)
        secret = _reveal(settings.slack_signing_secret)
        if app and not app.startswith("xapp-"):
            raise OperatorError(
                "SLACK_APP_TOKEN must be an app-level token, which begins with xapp-."
            )
        if secret.startswith(("xox", "xapp-")):
            raise OperatorError("SLACK_SIGNING_SECRET holds a token, not the app's signing secret.")
        if not app and not secret:
            raise OperatorError(
                "Slack needs SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP."
            )
        return cls(access, signing_secret=secret) if uses_http(settings) else cls(access, app)


def _bot_token(settings: Settings) -> str:
    token = _reveal(settings.slack_bot_token)
    if not token:
        raise OperatorError("Slack needs SLACK_BOT_TOKEN, the token that begins with xoxb-.")
    if not token.startswith("xoxb-"):
        raise OperatorError("SLACK_BOT_TOKEN must be the bot's token, which begins with xoxb-.")
    return token


def _reveal(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""
