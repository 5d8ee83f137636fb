"""Remembers where something was refused. Discord bans a bot that keeps being refused."""

import time

PAUSE = 600.0
"""Seconds before the same thing is tried in that channel again."""


class Pauses:
    def __init__(self) -> None:
        self._ends: dict[int, float] = {}

    def __contains__(self, channel: int) -> bool:
        return time.monotonic() < self._ends.get(channel, 0.0)

    def begin(self, channel: int) -> None:
        now = time.monotonic()
        self._ends = {each: end for each, end in self._ends.items() if end > now}
        self._ends[channel] = now + PAUSE
