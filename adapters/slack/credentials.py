"""Which Slack settings go together, and how requests arrive as a result."""

from dataclasses import dataclass
from typing import Self

from pydantic import SecretStr

from adapters.settings import Settings
from adapters.trouble import Trouble

EVENTS_PATH = "/slack/events"


def is_wanted(settings: Settings) -> bool:
    return any((settings.slack_bot_token, settings.slack_app_token, settings.slack_signing_secret))


def uses_http(settings: Settings) -> bool:
    """An app token wins, because turning Socket Mode on stops Slack's HTTP requests."""
    return bool(settings.slack_signing_secret) and not settings.slack_app_token


@dataclass(frozen=True, slots=True, repr=False)
class Credentials:
    """Exactly one of `app_token` and `signing_secret` is set."""

    bot_token: str
    app_token: str | None = None
    signing_secret: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> Self:
        bot = _reveal(settings.slack_bot_token)
        app = _reveal(settings.slack_app_token)
        secret = _reveal(settings.slack_signing_secret)
        if not bot:
            raise Trouble("Slack needs SLACK_BOT_TOKEN, the token that begins with xoxb-.")
        if not bot.startswith("xoxb-"):
            raise Trouble("SLACK_BOT_TOKEN must be the bot's token, which begins with xoxb-.")
        if app and not app.startswith("xapp-"):
            raise Trouble("SLACK_APP_TOKEN must be an app-level token, which begins with xapp-.")
        if secret.startswith(("xox", "xapp-")):
            raise Trouble("SLACK_SIGNING_SECRET holds a token, not the app's signing secret.")
        if not app and not secret:
            raise Trouble(
                "Slack needs SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP."
            )
        return cls(bot, signing_secret=secret) if uses_http(settings) else cls(bot, app_token=app)


def _reveal(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""
