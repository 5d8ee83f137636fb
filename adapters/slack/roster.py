"""Finds out whose accounts have been deactivated."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from cachetools import TTLCache

from adapters.slack.directory import user_info
from adapters.slack.failures import Failure
from adapters.slack.payloads import USER_ID
from adapters.slack.workspaces import Workspace
from bot.retry import Cooldowns

log = logging.getLogger(__name__)

LONGEST_WAIT = 1.0
REMEMBERED_FOR = 300.0
MOST_REMEMBERED = 5000
MOST_A_MINUTE = 40
"""Of a workspace's 100 calls to `users.info`. Names and moderators' rights need the rest."""

_HIDDEN = frozenset({"user_not_found", "user_not_visible"})
"""Slack won't describe this one person, which is no proof that they have left."""


class Roster:
    def __init__(self) -> None:
        self._has_left = TTLCache[tuple[str, str], bool](MOST_REMEMBERED, REMEMBERED_FOR, monotonic)
        self._asked_at = TTLCache[str, list[float]](MOST_REMEMBERED, 60.0, monotonic)
        self._paused = Cooldowns()

    async def have_left(self, workspace: Workspace, users: Sequence[str]) -> set[str]:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                await asyncio.gather(*(self._learn(workspace, u) for u in dict.fromkeys(users)))
        return {user for user in users if self._has_left.get((workspace.id, user))}

    def note_present(self, workspace: Workspace, user: str) -> None:
        self._has_left[workspace.id, user] = False

    async def _learn(self, workspace: Workspace, user: str) -> None:
        key = workspace.id, user
        is_wanted = USER_ID.fullmatch(user) and self._has_left.get(key) is None
        if not (is_wanted and self._take_call(workspace)):
            return
        try:
            has_left = (await user_info(workspace, user)).get("deleted") is True
        except Failure as failure:
            if failure.code not in _HIDDEN:
                log.info("Could not learn who is in a Slack workspace: %s", failure)
                self._paused.start(workspace.id, failure.cooldown)
                return
            has_left = False
        # If they used the bot meanwhile, that is the later news.
        if self._has_left.get(key) is None:
            self._has_left[key] = has_left

    def _take_call(self, workspace: Workspace) -> bool:
        """Whether a call may be made now. If so, it is counted."""
        if workspace.lacks("users:read") or workspace.id in self._paused:
            return False
        now = monotonic()
        recent = [at for at in self._asked_at.get(workspace.id) or () if now - at < 60]
        if len(recent) >= MOST_A_MINUTE:
            return False
        self._asked_at[workspace.id] = [*recent, now]
        return True
