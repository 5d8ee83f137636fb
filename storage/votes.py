"""The votes in games that a channel plays together."""

from storage.queries import Queries
from storage.records import Poll


class Votes(Queries):
    async def poll(self, game_id: int) -> Poll | None:
        row = await self._one("SELECT ends_at FROM polls WHERE game_id = ?", (game_id,))
        if row is None:
            return None
        tally = await self._run(
            "SELECT move, count(*) FROM votes WHERE game_id = ? AND is_current"
            " GROUP BY move ORDER BY count(*) DESC, min(id)",
            (game_id,),
        )
        return Poll(row[0], tuple((move, count) for move, count in tally))

    async def cast(self, game_id: int, player_id: int, move: str, ends_at: float) -> bool:
        """Store a vote in place of the player's earlier one, and say whether it is their first.

        `ends_at` holds only if the vote opens the poll.
        """
        await self._insert("polls", {"game_id": game_id, "ends_at": ends_at}, "INSERT OR IGNORE")
        earlier = await self._one(
            "SELECT move FROM votes WHERE game_id = ? AND is_current = 1 AND player_id = ?",
            (game_id, player_id),
        )
        if earlier is None or earlier[0] != move:
            vote = {"game_id": game_id, "player_id": player_id, "is_current": True, "move": move}
            await self._insert("votes", vote, "INSERT OR REPLACE")
        return earlier is None

    async def all_are_back(self, game_id: int) -> bool:
        """Whether there was a vote on the last move, and all its voters have voted again."""
        [(expected, back)] = await self._run(
            "SELECT count(*), count(now.id) FROM votes AS last LEFT JOIN votes AS now"
            " ON (now.game_id, now.is_current, now.player_id) = (last.game_id, 1, last.player_id)"
            " WHERE last.game_id = ? AND last.is_current = 0",
            (game_id,),
        )
        return bool(expected and expected == back)

    async def close(self, game_id: int) -> None:
        await self._run("DELETE FROM polls WHERE game_id = ?", (game_id,))
        await self._run("DELETE FROM votes WHERE game_id = ? AND is_current = 0", (game_id,))
        await self._run("UPDATE votes SET is_current = 0 WHERE game_id = ?", (game_id,))

    async def clear(self, game_id: int) -> None:
        for table in ("polls", "votes"):
            await self._run(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))

    async def redraw_by(self, game_id: int, time: float) -> None:
        sql = "UPDATE polls SET redraw_at = coalesce(redraw_at, ?) WHERE game_id = ?"
        await self._run(sql, (time, game_id))

    async def mark_redrawn(self, game_id: int) -> None:
        await self._run("UPDATE polls SET redraw_at = NULL WHERE game_id = ?", (game_id,))

    async def due(self, now: float) -> list[int]:
        """The games whose polls have ended, or have votes to show."""
        return await self._column(
            "SELECT game_id FROM polls CROSS JOIN games ON games.id = game_id"
            " WHERE (ends_at <= ?1 OR redraw_at <= ?1) AND set_aside_at IS NULL",
            (now,),
        )

    async def left_over(self) -> list[int]:
        """The games that have votes though they are not being played together."""
        return await self._column(
            "SELECT id FROM games WHERE (phase != 'playing' OR NOT vote_time)"
            " AND id IN (SELECT game_id FROM polls UNION SELECT game_id FROM votes)"
        )
