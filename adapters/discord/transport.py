"""Sets discord.py up: where it dials, how long it waits, and what it logs."""

import logging
import threading
from functools import partial

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route

from adapters import certificates
from adapters.discord.rate_limits import use_buckets
from adapters.settings import Settings

TIMEOUT = 20.0
"""Seconds to wait for an answer."""
LONGEST_RATE_LIMIT = 30.0
"""discord.py sleeps through shorter ones and raises for longer ones. It takes no lower value."""

_DISCORD_API = Route.BASE


def configure(settings: Settings) -> None:
    """Call before making a client. discord.py keeps all of this for the whole process."""
    Route.BASE = settings.discord_api_url or _DISCORD_API
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Its debug lines quote addresses that hold interaction tokens.
    library = logging.getLogger("discord")
    library.setLevel(max(library.getEffectiveLevel(), logging.INFO))
    logging.getLogger("discord.shard").addFilter(_outage_as_warning)


def use_gateway(url: str) -> None:
    """A shard that reconnects would otherwise go to an address built into discord.py."""
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def limit_waiting(client: discord.Client) -> None:
    """Give each attempt a time-out, in place of aiohttp's five minutes.

    Cancelling from outside is not safe: a request that is cancelled while it sleeps through a
    global rate limit never lifts that limit, and all later requests wait for ever.
    """
    request = partial(client.http.request, timeout=aiohttp.ClientTimeout(total=TIMEOUT))
    client.http.request = request  # type: ignore[method-assign]
    use_buckets(client, LONGEST_RATE_LIMIT)


def trust_the_system(client: discord.Client) -> None:
    """Call before logging in. Webhooks and the gateway use the same connector."""
    client.http.connector = certificates.connector(limit=0)


async def hang_up(client: discord.Client, shard: int | None) -> None:
    """Close a socket that has yet to identify. Until then, only its heartbeat thread holds it."""
    for thread in threading.enumerate():
        socket = thread.ws if isinstance(thread, KeepAliveHandler) else None
        if socket and socket.shard_id == shard and socket._connection is client._connection:
            await socket.close(code=1000)


def _outage_as_warning(record: logging.LogRecord) -> bool:
    """A shard that retries is no fault of ours, so it needs no traceback."""
    if str(record.msg).startswith(("Failed to connect", "Attempting a reconnect")):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True
