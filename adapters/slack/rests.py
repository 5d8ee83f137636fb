"""Leaves a workspace alone for a while after a call there has failed."""

from time import monotonic

from adapters.slack.failures import Failure

USUAL_REST = 60.0
"""Seconds, unless Slack says how long."""


class Rests:
    def __init__(self) -> None:
        self._ends: dict[str, float] = {}

    def begin(self, server: str, failure: Failure) -> None:
        self._ends = {each: end for each, end in self._ends.items() if self.is_resting(each)}
        self._ends[server] = monotonic() + (failure.retry_after or USUAL_REST)

    def is_resting(self, server: str) -> bool:
        return server in self._ends and monotonic() < self._ends[server]
