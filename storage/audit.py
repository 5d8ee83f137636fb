"""Reads everything, a slice at a time, for checking."""

from dataclasses import fields

from storage.ratings import standing_in
from storage.records import LedgerEntry, Standing
from storage.tables import Table

_ENTRY = ", ".join(field.name for field in fields(LedgerEntry))


class Audit(Table):
    async def games_after(self, game_id: int, limit: int) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE id > ? ORDER BY id LIMIT ?", (game_id, limit)
        )

    async def players_after(self, player_id: int, limit: int) -> list[int]:
        return await self._column(
            "SELECT id FROM players WHERE id > ? ORDER BY id LIMIT ?", (player_id, limit)
        )

    async def rated_players(self, game_id: int) -> list[int]:
        """Once for each of the game's ledger rows."""
        return await self._column("SELECT player_id FROM ledger WHERE game_id = ?", (game_id,))

    async def ledger_of(self, player_id: int) -> list[LedgerEntry]:
        rows = await self._run(
            f"SELECT {_ENTRY} FROM ledger WHERE player_id = ? ORDER BY id", (player_id,)
        )
        return [LedgerEntry(*row) for row in rows]

    async def standings_of(self, player_id: int) -> dict[tuple[int, str], Standing]:
        """By place and ladder."""
        rows = await self._run("SELECT * FROM ratings WHERE player_id = ?", (player_id,))
        return {(row["place_id"], row["ladder"]): standing_in(row) for row in rows}
