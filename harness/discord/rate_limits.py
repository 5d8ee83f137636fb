"""Counts requests in windows for each route and channel or guild, as Discord does."""

import hashlib
import time
from dataclasses import dataclass

POST = "POST channels/{channel}/messages"
START_THREAD = "POST channels/{channel}/messages/{message}/threads"
GET_MEMBER = "GET guilds/{guild}/members/{user}"
AMPLE = (1000, 1.0)


@dataclass
class Window:
    ends: float
    used: int = 0


class RateLimits:
    def __init__(self):
        self.rates = {START_THREAD: (50, 300.0)}
        """So many requests in so many seconds. Other routes are ample, or runs would crawl."""
        self._windows = {}

    def count(self, route, channel):
        """The seconds to wait if the request is one too many, and the headers of its answer."""
        (most, seconds), now = self.rates.get(route, AMPLE), time.monotonic()
        window = self._windows.get((route, channel))
        if window is None or window.ends <= now:
            window = self._windows[route, channel] = Window(now + seconds)
        window.used += 1
        left = window.ends - now
        return left if window.used > most else None, {
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(0, most - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left + 0.001:.3f}",
            "X-RateLimit-Bucket": hashlib.sha256(route.encode()).hexdigest()[:32],
        }
