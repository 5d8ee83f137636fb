"""Finds out who has left a server. Asking after one member needs no privileged intent."""

import asyncio
import logging
from collections.abc import Sequence
from time import monotonic
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from adapters.discord.failures import REFUSAL_COOLDOWN, UNKNOWN_MEMBER, UNKNOWN_USER, delivering
from bot.chat.platform import Undeliverable
from bot.retry import Cooldowns
from bot.service.delivery.boards import Obstacle

log = logging.getLogger(__name__)

LONGEST_WAIT = 1.0
REMEMBERED_FOR = 300.0
MOST_REMEMBERED = 5000
MOST_AT_ONCE = 3
"""Boards share the bot's 50 requests a second."""
MOST_PENDING = 50
OUTAGE_COOLDOWN = 60.0

Member = tuple[int, str]
"""A guild and a user."""


class Roster:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._has_left = TTLCache[Member, bool](MOST_REMEMBERED, REMEMBERED_FOR, monotonic)
        self._pending: dict[Member, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()
        """One look-up at a time in a guild, as discord.py lets several overrun a rate limit."""
        self._paused = Cooldowns()

    async def have_left(self, guild: int, users: Sequence[str]) -> set[str]:
        """Which of the users are known to have left. A slow look-up goes on, for next time."""
        if self._client.get_guild(guild) is None:
            return set()
        members = [(guild, user) for user in users if user.isdecimal()]
        for member in members:
            if self._should_ask(member) and member not in self._pending:
                self._start(member)
        if pending := [self._pending[each] for each in members if each in self._pending]:
            await asyncio.wait(pending, timeout=LONGEST_WAIT)
        return {user for user in users if self._has_left.get((guild, user))}

    def note_present(self, guild: int, user: str) -> None:
        self._has_left[guild, user] = False

    async def close(self) -> None:
        if pending := list(self._pending.values()):
            for task in pending:
                task.cancel()
            await asyncio.wait(pending)

    def _start(self, member: Member) -> None:
        if len(self._pending) < MOST_PENDING:
            task = self._pending[member] = asyncio.create_task(self._look_up(member))
            task.add_done_callback(lambda _: self._pending.pop(member))

    def _should_ask(self, member: Member) -> bool:
        guild, _ = member
        return member not in self._has_left and guild not in self._paused

    async def _look_up(self, member: Member) -> None:
        guild, user = member
        async with self._locks.setdefault(guild, asyncio.Lock()), self._slots:
            if not self._should_ask(member):
                return
            try:
                has_left = await self._ask(guild, user)
            except Undeliverable as failure:
                log.info("Could not learn who is on a Discord server: %s", failure.obstacle)
                pause = OUTAGE_COOLDOWN if failure.obstacle is Obstacle.BUSY else REFUSAL_COOLDOWN
                self._paused.start(guild, max(pause, failure.retry_after))
                return
        # If they used the bot meanwhile, that is the later news.
        self._has_left.setdefault(member, has_left)

    async def _ask(self, guild: int, user: str) -> bool:
        server = self._client.get_guild(guild)
        if server is None:
            return False  # the bot has just been removed
        with delivering(self._client):
            try:
                await server.fetch_member(int(user))
            except discord.NotFound as error:
                if error.code not in {UNKNOWN_MEMBER, UNKNOWN_USER}:
                    raise
                return error.code == UNKNOWN_MEMBER
        return False
