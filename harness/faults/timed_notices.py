"""Counts the notices that time alone brings due in lost rooms, where each is a refused write."""

import asyncio
from collections import Counter

_WAITING = """
SELECT notices.id, game_id, moves, platform, channel FROM notices
JOIN games ON games.id = game_id
JOIN places ON places.id = place_id JOIN servers ON servers.id = server_id
WHERE kind IN ('turn', 'reminder') AND due_at > ? AND channel IN ({})
"""
_ENDED_ON_TIME = """
SELECT DISTINCT games.id, platform, channel FROM games JOIN seats ON game_id = games.id
JOIN places ON places.id = place_id JOIN servers ON servers.id = server_id
WHERE reason IN (?, ?)
"""


class TimedNotices:
    def __init__(self, deployment):
        self._deployment = deployment
        self._seen = set()

    async def watch(self):
        """A notice's row goes when it is sent, so it must be seen while it waits."""
        process = self._deployment.process
        while True:
            rooms = (room for each in self._deployment.platforms for room in each.rooms.values())
            if lost := [room.channel.id for room in rooms if not room.is_reachable]:
                sql = _WAITING.format(", ".join("?" * len(lost)))
                self._seen.update(process.query(sql, process.now(), *lost))
            await asyncio.sleep(1)

    def fallen_due(self, reasons):
        """By platform and channel. `reasons` are those for which a game ends on time."""
        query = self._deployment.process.query
        waiting = {number for (number,) in query("SELECT id FROM notices")}
        moves = dict(query("SELECT id, moves FROM games"))
        # One that a later move cleared was never sent.
        sent = (
            (platform, channel)
            for number, game, moves_then, platform, channel in self._seen
            if number not in waiting and moves[game] == moves_then
        )
        return Counter(sent) + Counter(row[1:] for row in query(_ENDED_ON_TIME, *reasons))
