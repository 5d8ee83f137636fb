"""Knows how long it is since Discord was last heard from."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from adapters.discord.failures import delivering
from bot.retry import monotonic


class Link:
    """Discord is heard from when an interaction arrives, or when it answers a shard's heartbeat.

    Heartbeats are about 41 seconds apart, so a quiet bot learns of a deadline up to that late.
    """

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._opened_at = monotonic()
        self._heard_at: dict[int, float] = {}
        self._latencies: dict[int, float] = {}
        self._unacknowledged: list[float] = []

    def note_heartbeats(self) -> None:
        """Note each shard's answered heartbeat, which changes its latency. Call on every frame."""
        for shard, latency in self._client.latencies:
            if math.isfinite(latency) and self._latencies.get(shard) != latency:
                self._latencies[shard], self._heard_at[shard] = latency, monotonic()

    @contextmanager
    def acknowledging(self, interaction: discord.Interaction) -> Iterator[None]:
        """Hold the time last heard from while acknowledging, as this may be a move that fails."""
        shard = ((interaction.guild_id or 0) >> 22) % (self._client.shard_count or 1)
        self._heard_at[shard] = arrived_at = monotonic()
        self._unacknowledged.append(arrived_at)
        try:
            yield
        finally:
            self._unacknowledged.remove(arrived_at)

    async def probe(self) -> float:
        """Try the API, and return the seconds since the quietest shard was heard from."""
        with delivering(self._client):
            await self._client.application_info()
        shards = range(self._client.shard_count or 1)
        heard = [self._heard_at.get(shard, self._opened_at) for shard in shards]
        return monotonic() - min(heard + self._unacknowledged)
