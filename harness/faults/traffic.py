"""Records when the bot's requests reach a platform, to compare them with its rate limits."""

import time
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

ANY_REQUEST = "any request with the bot's token"


@dataclass(frozen=True)
class Limit:
    platform: str
    request: str
    most: int
    seconds: int
    source: str
    is_judged: bool = True


DOCUMENTED, ASSUMED, OURS = "documented", "assumed", "our reading of a burst"
LIMITS = (
    Limit("discord", ANY_REQUEST, 50, 1, DOCUMENTED),
    *(Limit("discord", method, 5, 5, ASSUMED, False) for method in ("POST", "PATCH", "DELETE")),
    Limit("slack", "chat.postMessage", 60, 60, "documented, as about 1 a second"),
    Limit("slack", "chat.postMessage", 3, 1, OURS),
    Limit("slack", "chat.update", 50, 60, DOCUMENTED),
    Limit("slack", "chat.delete", 50, 60, ASSUMED),
    Limit("slack", "chat.postEphemeral", 100, 60, DOCUMENTED),
    # These write nothing to a channel, and come as fast as people choose to join and press.
    Limit("slack", "users.info", 100, 60, DOCUMENTED, False),
    *(Limit("slack", method, 100, 60, ASSUMED, False) for method in ("views.open", "views.update")),
)
"""A channel and its thread count as one. Answers through a press's token or URL are exempt."""


class Traffic:
    def __init__(self, platform):
        self.arrivals = defaultdict(list)
        intercept = platform.network.intercept

        async def recorded(request, proceed):
            for kind in _kinds(platform, request):
                self.arrivals[kind].append(time.monotonic())
            return await intercept(request, proceed)

        platform.network.intercept = recorded

    def peak(self, limit):
        """The most in any window of the limit's length, wherever it begins."""
        times = self.arrivals[limit.request]
        counts = (bisect_left(times, at + limit.seconds) - n for n, at in enumerate(times))
        return max(counts, default=0)


def _kinds(platform, request):
    if not request.path.startswith("/api/") or "token" in request.match_info:
        return []
    if platform.name == "slack":
        return [request.match_info["method"]]
    is_message = request.path.endswith("/messages") or request.method in {"PATCH", "DELETE"}
    return [ANY_REQUEST, *[request.method] * is_message]
