"""Rations new gateway sessions. At 1,000 identifies in a day, Discord resets the token."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.retry import monotonic

HEALTHY_AFTER = 300.0
"""Seconds that a session must last before its end stops counting as one of a run of failures."""
SPARE = 5
"""Identifies that are never used, as Discord's count may be behind."""


class SessionEndedEarly(discord.DiscordException):
    def __init__(self) -> None:
        super().__init__("the session ended soon after it began")


class NoSessionsLeft(discord.DiscordException):
    def __init__(self, retry_after: float) -> None:
        super().__init__(
            "the day's logins are nearly used up, and Discord would reset the token; "
            "look for another program that uses it, or for restarts in a loop"
        )
        self.retry_after = retry_after


class Sessions:
    """One client's identifies. A refusal ends the client, so that its caller pauses."""

    def __init__(self) -> None:
        self.were_healthy = False
        self._left = 1000
        self._identified: dict[int | None, float] = {}
        self._online_since: float | None = None

    def note_limit(self, limit: Mapping[str, Any], shards: int) -> None:
        """Note Discord's `session_start_limit`, which a proxy may omit. Raises if it is too low."""
        self._left = limit.get("remaining", self._left)
        if self._left < shards + SPARE:
            raise NoSessionsLeft(limit.get("reset_after", 0) / 1000)

    def note_identify(self, shard: int | None) -> None:
        """Count an identify, or refuse it. discord.py would otherwise try every five seconds."""
        last = self._identified.get(shard)
        if last is not None and monotonic() - last < HEALTHY_AFTER:
            raise SessionEndedEarly
        if self._left <= SPARE:
            raise NoSessionsLeft(0.0)  # the next client asks Discord for today's count
        self._left -= 1
        self._identified[shard] = monotonic()

    def note_connection(self, *, online: bool) -> None:
        since = self._online_since
        if since is not None and monotonic() - since >= HEALTHY_AFTER:
            self.were_healthy = True
        if not online:
            self._online_since = None
        elif since is None:
            self._online_since = monotonic()
