"""Sets discord.py up: where it dials, how long it waits, and what it logs."""

import logging

import discord

from adapters.discord import internals
from adapters.settings import Settings

TIMEOUT = 20.0
"""Seconds to wait for an answer."""
LONGEST_RATE_LIMIT = 30.0
"""discord.py sleeps through shorter ones and raises for longer ones. It takes no lower value."""


def configure(settings: Settings) -> None:
    """Set what discord.py keeps for the whole process. Call it before making a client."""
    internals.use_api(settings.discord_api_url)
    internals.silence_voice_warnings()
    # Its debug lines quote addresses that hold interaction tokens.
    library = logging.getLogger("discord")
    library.setLevel(max(library.getEffectiveLevel(), logging.INFO))
    logging.getLogger("discord.shard").addFilter(_outage_as_warning)


def limit_waiting(client: discord.Client) -> None:
    """Bound how long a request waits, for an answer and for a rate limit."""
    internals.limit_attempts(client, TIMEOUT)
    internals.use_buckets(client, LONGEST_RATE_LIMIT)


def _outage_as_warning(record: logging.LogRecord) -> bool:
    """Log a shard's retry as a warning with no traceback, as it is no fault of ours."""
    if str(record.msg).startswith(("Failed to connect", "Attempting a reconnect")):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True
