"""Sends the log to standard error, as text for a person or as JSON lines, with no secret in it."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

from pydantic import SecretStr

from adapters.settings import Settings

OUR_PACKAGES = ("adapters", "bot", "storage")

# Slack's tokens, and the addresses that act as tokens on either platform.
_SECRET_FORMS = (
    r"\bx(?:ox[a-z]|app)-[\w-]+",
    r"(?<=/webhooks/)\d+/[\w.-]+",
    r"(?<=/interactions/)\d+/[\w.-]+",
    r"(?<=hooks\.slack\.com/)[\w/-]+",
    r"(?<=ticket=)[\w-]+",
)
_SHORTEST_SECRET = 8


class Formatter(logging.Formatter):
    def __init__(self, settings: Settings, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json
        own = (each.get_secret_value() for _, each in settings if isinstance(each, SecretStr))
        literal = [re.escape(secret) for secret in own if len(secret) >= _SHORTEST_SECRET]
        self._secrets = re.compile("|".join((*literal, *_SECRET_FORMS)))

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        fields = {name: self._secrets.sub("[secret]", text) for name, text in fields.items()}
        return json.dumps(fields) if self._as_json else " ".join(fields.values())


def _is_json(settings: Settings) -> bool:
    style = settings.mancala_log_format
    return style == "json" or (style == "auto" and not sys.stderr.isatty())


def show_warnings(settings: Settings, warnings: Iterable[str], *, as_log: bool) -> None:
    """Print the warnings at any log level, since an ignored setting may send data elsewhere."""
    formatter = Formatter(settings, as_json=_is_json(settings))
    for warning in warnings:
        record = logging.LogRecord("adapters.settings", logging.WARNING, "", 0, warning, (), None)
        sys.stderr.write((formatter.format(record) if as_log else f"Warning: {warning}") + "\n")


def start_logging(settings: Settings, least: int = logging.DEBUG) -> None:
    """Set up the log. Libraries log only warnings and up, as their debug lines hold payloads."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings, as_json=_is_json(settings)))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(capture=True)
    level = max(least, logging.getLevelNamesMapping()[settings.mancala_log_level.upper()])
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
