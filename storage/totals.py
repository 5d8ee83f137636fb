"""A player's record in one place, read from the totals that triggers keep."""

from dataclasses import dataclass

from storage.records import Result
from storage.tables import Table, listed


@dataclass(frozen=True, slots=True)
class Count:
    """How many of a player's games went one way."""

    ladder: str
    side: str
    level: str | None
    """The computer's, or None against people."""
    result: Result
    games: int


@dataclass(frozen=True, slots=True)
class Run:
    """The latest run of equal results against people, and the longest run of wins."""

    result: Result
    length: int
    most_wins: int


class Totals(Table):
    async def counts(self, player_id: int, place_id: int, opponent_id: int = 0) -> list[Count]:
        """Against one opponent, or by default against all."""
        rows = await self._run(
            "SELECT ladder, side, level, result, games FROM tallies"
            " WHERE player_id = ? AND place_id = ? AND opponent_id = ?",
            (player_id, place_id, opponent_id),
        )
        return [Count(row[0], row[1], row[2] or None, Result(row[3]), row[4]) for row in rows]

    async def runs(self, player_id: int, place_id: int) -> dict[str, Run]:
        """By ladder."""
        rows = await self._run(
            "SELECT ladder, result, length, most_wins FROM streaks"
            " WHERE player_id = ? AND place_id = ?",
            (player_id, place_id),
        )
        return {row[0]: Run(Result(row[1]), row[2], row[3]) for row in rows}

    async def games_played(self, player_id: int, place_id: int) -> int:
        [count] = await self._column(
            "SELECT coalesce(max(number), 0) FROM appearances WHERE player_id = ? AND place_id = ?",
            (player_id, place_id),
        )
        return count

    async def games_back_from(
        self, player_id: int, place_id: int, number: int, take: int
    ) -> list[int]:
        """Newest first. The first game that the player finished there is number 1."""
        return await self._column(
            "SELECT game_id FROM appearances WHERE player_id = ? AND place_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT ?",
            (player_id, place_id, number, take),
        )

    async def hold_streaks(self, player_id: int) -> None:
        """They are left as they are until `recount_held_streaks`."""
        await self._run("UPDATE players SET streaks_wait = 1 WHERE id = ?", (player_id,))

    async def recount_held_streaks(self, limit: int) -> bool:
        """Of up to that many players. False if there were none."""
        ids = listed(
            await self._column("SELECT id FROM players WHERE streaks_wait LIMIT ?", (limit,))
        )
        await self._run(f"UPDATE players SET streaks_wait = 0 WHERE id IN ({ids})")
        await self._run(
            "INSERT INTO streak_recounts"
            f" SELECT player_id, place_id, ladder FROM streaks WHERE player_id IN ({ids})"
            f" UNION SELECT player_id, place_id, ladder FROM tallies WHERE player_id IN ({ids})"
            " AND opponent_id = 0"
        )
        return bool(ids)
