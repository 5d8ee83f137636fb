"""Counts calls to the methods that pictures use, to stay within Slack's limits a minute."""

from collections import deque

from cachetools import TTLCache

from adapters.slack.failures import Failure
from bot import retry

EDITS, LOOKS, UPLOADS, DELETIONS = (
    "chat.update",
    "files.info",
    "files.getUploadURLExternal",
    "files.delete",
)
LIMITS = {EDITS: 50, LOOKS: 100, UPLOADS: 100, DELETIONS: 50}
"""Calls a minute, in one workspace."""
WINDOW = 62.0
"""Seconds. It is over a minute, as Slack counts a call when it arrives."""
MOST_COUNTED = 10_000


class Budget:
    def __init__(self) -> None:
        self._calls = TTLCache[tuple[str, str], deque[float]](MOST_COUNTED, WINDOW, retry.monotonic)

    def left(self, workspace: str, method: str) -> int:
        return LIMITS[method] - len(self._recent(workspace, method))

    def spend(self, workspace: str, method: str) -> None:
        """Count a call, or raise the `Failure` with which Slack might answer one too many."""
        recent, now = self._recent(workspace, method), retry.monotonic()
        if len(recent) >= LIMITS[method]:
            raise Failure("ratelimited", passing=True, retry_after=recent[0] + WINDOW - now)
        recent.append(now)
        self._calls[workspace, method] = recent

    def _recent(self, workspace: str, method: str) -> deque[float]:
        recent, now = self._calls.get((workspace, method), deque[float]()), retry.monotonic()
        while recent and not now - WINDOW < recent[0] <= now:
            recent.popleft()
        return recent
