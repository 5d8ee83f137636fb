"""Turns whatever discord.py or the network raises into the bot's one delivery error."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from adapters.certificates import CURE, distrust
from adapters.discord.sessions import NoSessionsLeft
from bot.chat.platform import Undeliverable
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError, json.JSONDecodeError)
"""A time-out is an `OSError` too."""

UNKNOWN_MEMBER = 10007
UNKNOWN_USER = 10013
MISSING_ACCESS = 50001
TOKEN_SPENT = 50027
THREAD_EXISTS = 160004
DMS_SHUT = frozenset({50007, 50278})
"""The person takes no direct messages, or shares no server with the bot."""

REFUSAL_COOLDOWN = 600.0
"""Seconds before a refused request is tried in that channel again. Too many earn a ban."""

_BY_CODE = {
    10003: Obstacle.CHANNEL_GONE,
    10004: Obstacle.CHANNEL_GONE,  # the whole server is gone
    10008: Obstacle.MESSAGE_GONE,
    10015: Obstacle.MESSAGE_GONE,  # the interaction's webhook is unknown
    10062: Obstacle.MESSAGE_GONE,  # the interaction has expired
    30046: Obstacle.MESSAGE_GONE,  # too many edits to old messages
    40060: Obstacle.MESSAGE_GONE,  # the interaction was already answered
    40094: Obstacle.MESSAGE_GONE,  # a user-installed app has had its five follow-ups
    TOKEN_SPENT: Obstacle.MESSAGE_GONE,
    50083: Obstacle.MESSAGE_GONE,  # the thread is archived, and a new message reopens it
    MISSING_ACCESS: Obstacle.NO_PERMISSION,
    **dict.fromkeys(DMS_SHUT, Obstacle.NO_PERMISSION),
    50013: Obstacle.NO_PERMISSION,
    160005: Obstacle.NO_PERMISSION,  # the thread is locked
}
_BY_STATUS: dict[int, Obstacle] = {
    # The token was reset. Boards must still be waiting when the operator has put in the new one.
    HTTPStatus.UNAUTHORIZED: Obstacle.BUSY,
    HTTPStatus.FORBIDDEN: Obstacle.NO_PERMISSION,
    HTTPStatus.REQUEST_TIMEOUT: Obstacle.BUSY,
    HTTPStatus.TOO_MANY_REQUESTS: Obstacle.BUSY,
}


@contextmanager
def delivering(client: discord.Client) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        obstacle = obstacle_of(error)
        if obstacle is Obstacle.REJECTED:
            log.warning("Discord rejected a message: %s", describe(error))
        raise Undeliverable(obstacle, retry_after(error)) from error
    except RuntimeError as error:
        if not client.is_closed():
            raise
        raise Undeliverable(Obstacle.BUSY) from error  # aiohttp's "Session is closed"


def obstacle_of(error: Exception) -> Obstacle:
    if not isinstance(error, discord.HTTPException):
        return Obstacle.BUSY
    outage = error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    otherwise = Obstacle.BUSY if outage else Obstacle.REJECTED
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)


def code_of(failure: Undeliverable) -> int | None:
    """Discord's own error code, if it gave one."""
    cause = failure.__cause__
    return cause.code if isinstance(cause, discord.HTTPException) else None


def retry_after(error: Exception) -> float:
    if isinstance(error, discord.RateLimited | NoSessionsLeft):
        return error.retry_after
    if isinstance(error, discord.HTTPException):
        seconds = error.response.headers.get("Retry-After", "")
        return float(seconds) if seconds.isdecimal() else 0.0
    return 0.0


def describe(error: Exception) -> str:
    """Describe an error in a line. Most of aiohttp's are only named, as they may quote a token."""
    if why := distrust(error):
        return f"{why}; {CURE}"
    if isinstance(error, discord.DiscordException | aiohttp.ClientConnectorError):
        return " ".join(str(error).split())[:300]
    return type(error).__name__
