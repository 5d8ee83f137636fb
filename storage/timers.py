"""What waits for a moment to come: deadlines and notices, and the heartbeats that pause them."""

from typing import Any

from storage.keys import new_salt
from storage.queries import Queries
from storage.records import Notice

_ON_PLATFORM = """(
    SELECT platform FROM places JOIN servers ON servers.id = server_id WHERE places.id = {place}
) = :platform"""
_DEADLINE_HERE = "set_aside_at IS NULL AND " + _ON_PLATFORM.format(place="deadline_place_id")
_NOTICE_HERE = _ON_PLATFORM.format(place="place_id")
# A deadline that was set after the platform stopped is owed only the time since it was set.
_SET_AT = "CASE phase WHEN 'playing' THEN deadline - clock ELSE created_at END"
_OWED = f"max(0, :now - max(:stopped, {_SET_AT}))"
_HELD_UP = "(phase = 'playing' AND id IN (SELECT game_id FROM boards WHERE failures))"


class Timers(Queries):
    async def overdue(self, platform: str, now: float, limit: int) -> list[int]:
        return await self._column(
            f"SELECT id FROM games WHERE deadline <= :now AND {_DEADLINE_HERE}"
            " ORDER BY deadline LIMIT :limit",
            {"platform": platform, "now": now, "limit": limit},
        )

    async def last_heartbeat(self, platform: str) -> float | None:
        row = await self._one("SELECT at FROM heartbeats WHERE platform = ?", (platform,))
        return float(row[0]) if row else None

    async def beat(self, platform: str, now: float) -> None:
        await self._insert("heartbeats", {"platform": platform, "at": now}, "REPLACE")

    async def postpone(self, platform: str, stopped: float, now: float) -> list[int]:
        """Give back the time since then. Returns the games for which that is enough to notice."""
        values = {"platform": platform, "stopped": stopped, "now": now}
        waiting = f"deadline IS NOT NULL AND {_DEADLINE_HERE}"
        visibly = await self._column(
            f"SELECT id FROM games WHERE {waiting}"
            f" AND {_OWED} > max(30, clock / 20.0 * (phase = 'playing'))",
            values,
        )
        await self._run(
            f"UPDATE notices SET due_at = due_at + (SELECT {_OWED} FROM games WHERE id = game_id)"
            f" WHERE kind = 'reminder' AND {_NOTICE_HERE}",
            values,
        )
        # An offer's wait is counted from its creation, which must therefore move too.
        await self._run(
            f"UPDATE games SET deadline = deadline + {_OWED},"
            f" created_at = created_at + {_OWED} * (phase != 'playing') WHERE {waiting}",
            values,
        )
        await self._move_rounds("max(0, :now - max(:stopped, timed_from))", values)
        return visibly

    async def _move_rounds(self, by: str, values: dict[str, Any]) -> None:
        """Move tournaments' rounds and check-ins. A start time stays, as people were told it."""
        timed = f"deadline IS NOT NULL AND stage != 'open' AND {_NOTICE_HERE}"
        await self._run(
            "UPDATE tournament_posts SET changes = changes + 1, due_at = coalesce(due_at, :now)"
            " WHERE obstacle IS NULL AND tournament_id IN"
            f" (SELECT id FROM tournaments WHERE {timed} AND abs({by}) > 30)",
            values,
        )
        await self._run(
            f"UPDATE tournaments SET deadline = deadline + {by}, timed_from = timed_from + {by}"
            f" WHERE {timed}",
            values,
        )

    async def bring_forward(self, platform: str, was: float, now: float) -> list[int]:
        """Move deadlines back with the system's clock, from `was`. Returns the games affected.

        One that seems to have been set in the past may have been set by the new time, so it stays.
        That leaves its player a whole clock at most. One whose board is failing runs from the
        board's next try, which says nothing of when it was set, so it gets a whole clock.
        """
        values = {"platform": platform, "back": was - now, "now": now}
        games = f"deadline IS NOT NULL AND {_DEADLINE_HERE} AND {_SET_AT} > :now"
        affected = await self._column(f"SELECT id FROM games WHERE {games}", values)
        await self._run(
            f"UPDATE notices SET due_at = due_at - :back WHERE {_NOTICE_HERE} AND game_id IN"
            f" (SELECT id FROM games WHERE id = game_id AND (deadline IS NULL OR {games}))",
            values,
        )
        await self._run(
            f"UPDATE games SET deadline = max(deadline - :back, (:now + clock) * {_HELD_UP}),"
            " waiter_seen_at = waiter_seen_at - :back,"
            f" created_at = created_at - :back * (phase != 'playing') WHERE {games}",
            values,
        )
        await self._move_rounds("(-:back * (timed_from > :now))", values)
        return affected

    async def retry_messages(self, platform: str, now: float) -> None:
        """End the waits of boards and cards that have failed, since clocks are running again."""
        values = {"platform": platform, "now": now}
        await self._run(
            f"UPDATE boards SET due_at = :now WHERE due_at > :now AND {_NOTICE_HERE}", values
        )
        await self._run(
            "UPDATE tournament_posts SET due_at = :now WHERE due_at > :now AND EXISTS"
            f" (SELECT 1 FROM tournaments WHERE id = tournament_id AND {_NOTICE_HERE})",
            values,
        )


class Notices(Queries):
    async def get(self, notice_id: int) -> Notice | None:
        row = await self._one(
            "SELECT id, game_id, side, kind, failures, salt FROM notices WHERE id = ?", (notice_id,)
        )
        return Notice(*row) if row else None

    async def due(self, platform: str, now: float, limit: int) -> list[int]:
        return await self._column(
            f"SELECT id FROM notices WHERE due_at <= :now AND {_NOTICE_HERE}"
            " ORDER BY due_at LIMIT :limit",
            {"platform": platform, "now": now, "limit": limit},
        )

    async def due_in(self, game_id: int, now: float) -> list[Notice]:
        rows = await self._run(
            "SELECT id, game_id, side, kind, failures, salt FROM notices"
            " WHERE game_id = ? AND due_at <= ? ORDER BY id",
            (game_id, now),
        )
        return [Notice(*row) for row in rows]

    async def add(self, game_id: int, side: str, place_id: int, kind: str, due_at: float) -> None:
        row = {"game_id": game_id, "side": side, "place_id": place_id, "kind": kind}
        await self._insert("notices", row | {"due_at": due_at, "salt": new_salt()})

    async def retry(self, notice_id: int, due_at: float) -> None:
        await self._run(
            "UPDATE notices SET failures = failures + 1, due_at = ? WHERE id = ?",
            (due_at, notice_id),
        )

    async def postpone(self, notice_id: int, due_at: float) -> None:
        await self._update("notices", notice_id, {"due_at": due_at})

    async def remove(self, notice_id: int) -> None:
        await self._run("DELETE FROM notices WHERE id = ?", (notice_id,))

    async def clear(self, game_id: int) -> None:
        await self._run("DELETE FROM notices WHERE game_id = ?", (game_id,))
