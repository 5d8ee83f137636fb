"""Reads everything, a slice at a time, for checking, and sets aside the games that are damaged."""

from dataclasses import fields

from storage.queries import Queries
from storage.ratings import standing_in
from storage.records import LedgerEntry, Standing
from storage.totals import Totals

_ENTRY = ", ".join(field.name for field in fields(LedgerEntry))


class Audit(Queries):
    async def games_after(self, game_id: int, limit: int) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE id > ? ORDER BY id LIMIT ?", (game_id, limit)
        )

    async def players_after(self, player_id: int, limit: int) -> list[int]:
        return await self._column(
            "SELECT id FROM players WHERE id > ? AND platform != 'erased' ORDER BY id LIMIT ?",
            (player_id, limit),
        )

    async def rated_players(self, game_id: int) -> list[int]:
        """The player of each of the game's ledger rows."""
        return await self._column(
            "SELECT player_id FROM ledger JOIN players ON players.id = player_id"
            " WHERE game_id = ? AND platform != 'erased'",
            (game_id,),
        )

    async def ledger_of(self, player_id: int) -> list[LedgerEntry]:
        rows = await self._run(
            f"SELECT {_ENTRY} FROM ledger WHERE player_id = ? AND step > 0 ORDER BY id",
            (player_id,),
        )
        return [LedgerEntry(*row) for row in rows]

    async def miscounted(self, game_id: int) -> bool:
        """Whether a rating rests on a seat that has been voided, with no recount to come."""
        sql = """
            SELECT 1 FROM seats JOIN ledger USING (game_id, player_id)
            WHERE game_id = ? AND voided_by IS NOT NULL AND step > 0
              AND (ledger.place_id, ladder) NOT IN (SELECT place_id, ladder FROM recounts)"""
        return bool(await self._one(sql, (game_id,)))

    async def standings_of(self, player_id: int) -> dict[tuple[int, str], Standing]:
        """A player's stored ratings, by place and ladder."""
        rows = await self._run("SELECT * FROM ratings WHERE player_id = ?", (player_id,))
        return {(row["place_id"], row["ladder"]): standing_in(row) for row in rows}

    async def set_aside(self, game_id: int, now: float) -> bool:
        """Stop all work on it, and lose nothing of it. False if it had been set aside already."""
        is_new = await self._one(
            "SELECT 1 FROM games WHERE id = ? AND set_aside_at IS NULL", (game_id,)
        )
        await self._run(
            "UPDATE games SET set_aside_at = coalesce(set_aside_at, ?), thinking = 0 WHERE id = ?",
            (now, game_id),
        )
        await self._run("UPDATE boards SET due_at = NULL WHERE game_id = ?", (game_id,))
        await self._run("DELETE FROM notices WHERE game_id = ?", (game_id,))
        return bool(is_new)

    async def live_games_set_aside(self) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE set_aside_at IS NOT NULL"
            " AND EXISTS (SELECT 1 FROM seats WHERE game_id = id AND result IS NULL) ORDER BY id"
        )

    async def take_back(self, game_id: int, now: float) -> None:
        """Resume a repaired game. Its players get back the time since, and a whole clock."""
        await self._run(
            "UPDATE games SET deadline = max(deadline + :now - set_aside_at, :now + clock),"
            " set_aside_at = NULL WHERE id = :game",
            {"game": game_id, "now": now},
        )

    async def is_seated(self, game_id: int, player_id: int) -> bool:
        sql = "SELECT 1 FROM seats WHERE game_id = ? AND player_id = ? AND result IS NULL"
        return bool(await self._one(sql, (game_id, player_id)))

    async def is_played_in(self, game_id: int, place_id: int) -> bool:
        sql = "SELECT 1 FROM seats WHERE game_id = ? AND place_id = ? AND result IS NULL"
        return bool(await self._one(sql, (game_id, place_id)))

    async def write_off(self, game_id: int) -> None:
        """Cancel a damaged game. It counts for nobody, and its moves stay for inspection."""
        await self._run(
            "UPDATE games SET phase = 'cancelled', code = NULL WHERE id = ?", (game_id,)
        )
        await self._run("UPDATE seats SET result = 'void' WHERE game_id = ?", (game_id,))
        await Totals(self._connection).update([game_id])

    async def is_written_off(self, game_id: int) -> bool:
        sql = "SELECT 1 FROM games WHERE id = ? AND phase = 'cancelled' AND set_aside_at NOT NULL"
        return bool(await self._one(sql, (game_id,)))
