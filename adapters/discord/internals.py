"""Everything that uses a part of discord.py that it doesn't document, each with its reason.

Check this module against a new minor version of discord.py before allowing it in pyproject.toml.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
import yarl
from discord.app_commands import Namespace
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Ratelimit, Route

_DISCORD_API = Route.BASE


def use_api(url: str | None) -> None:
    """Send the process's requests to that address, or else to Discord's. No option sets it."""
    Route.BASE = url or _DISCORD_API


def silence_voice_warnings() -> None:
    """Stop each new client from warning that voice libraries are missing. No option does."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def limit_attempts(client: discord.Client, seconds: float) -> None:
    """Give each attempt at a request a time-out, in place of aiohttp's five minutes.

    No option sets one, and cancelling from outside is not safe: a request that is cancelled while
    it sleeps through a global rate limit never lifts it, and all later requests wait for ever.
    """
    request = partial(client.http.request, timeout=aiohttp.ClientTimeout(total=seconds))
    client.http.request = request  # type: ignore[method-assign]


def use_buckets(client: discord.Client, longest_wait: float) -> None:
    """Replace the client's rate limiter, which has no hook. `_Bucket` says what is wrong."""
    http = client.http

    def bucket_for(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
            http._buckets[key] = _Bucket(longest_wait)
        return http._buckets[key]

    http.get_ratelimit = bucket_for  # type: ignore[method-assign]


class _Bucket(Ratelimit):
    """Keeps to one route's rate limit, and waits only when it is used up.

    discord.py's own refuses every request while a long window is open, even with requests left.
    It also holds back the answer to a window's last request until the window ends.
    """

    def __init__(self, longest_wait: float) -> None:
        super().__init__(longest_wait)
        self._longest_wait = longest_wait
        self._answered = asyncio.Event()

    async def acquire(self) -> None:
        self._last_request = self._loop.time()
        while True:
            # With no window known, `limit` caps only the requests that are under way.
            if self.expires is None or self.is_expired():
                self.reset()  # type: ignore[no-untyped-call]
            if self.remaining > 0:
                break
            wait = None if self.expires is None else self.expires - self._loop.time()
            if wait is not None and wait > self._longest_wait:
                raise discord.RateLimited(wait)
            self._answered.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._answered.wait()
        self.remaining -= 1
        self.outgoing += 1

    async def __aexit__(self, *_: object) -> None:
        self.outgoing -= 1
        self._answered.set()


class ShardedClient(discord.AutoShardedClient):
    """A client that leaves it to its caller to try the gateway again.

    discord.py retries a shard's first connection by recursion, and never backs off. It also
    reconnects to a built-in address, rather than the one that Discord or a proxy handed out.
    """

    def __init__(
        self,
        note_limit: Callable[[Mapping[str, Any], int], None],
        **options: Any,  # noqa: ANN401 - discord.py's
    ) -> None:
        """`note_limit` gets Discord's `session_start_limit` and the number of shards."""
        super().__init__(**options)
        self._note_limit = note_limit
        self._launched: set[int] = set()

    async def launch_shards(self) -> None:
        self.shard_count, gateway, limit = await self.http.get_bot_gateway()
        self._note_limit(limit, self.shard_count)
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        await super().launch_shards()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        if shard_id in self._launched:
            raise ConnectionError
        self._launched.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def hang_up(self, shard: int | None) -> None:
        """Close a socket that has yet to identify, which only its heartbeat thread holds."""
        for thread in threading.enumerate():
            socket = thread.ws if isinstance(thread, KeepAliveHandler) else None
            if socket and socket.shard_id == shard and socket._connection is self._connection:
                await socket.close(code=1000)


async def fetch_commands(client: discord.Client, application: int) -> list[Any]:
    """The registered commands as JSON. `CommandTree` can't ask for their translations."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=application)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def put_commands(client: discord.Client, application: int, commands: list[Any]) -> list[Any]:
    """Register commands from JSON. `CommandTree` reads options only from a function's signature."""
    return await client.http.bulk_upsert_global_commands(application, commands)


def resolved_options(interaction: discord.Interaction, options: list[Any]) -> Namespace:
    """The options' values, people included. `Interaction.namespace` needs a `CommandTree`."""
    data: Any = interaction.data
    return Namespace(interaction, data.get("resolved", {}), options)


async def start_thread(
    client: discord.Client,
    channel: int,
    message: str,
    body: Mapping[str, object],
    inspect: Callable[[aiohttp.ClientResponse], Awaitable[None]],
) -> None:
    """Start a thread from a message, and show each answer to `inspect` first, which may raise.

    `Message.create_thread` would sleep through a rate limit of up to 30 seconds, with the new
    game's clock running and no board on show.
    """
    path = "/channels/{channel_id}/messages/{message_id}/threads"
    route = Route("POST", path, channel_id=channel, message_id=message)
    await client.http.request(route, json=body, raise_for_status=inspect)
