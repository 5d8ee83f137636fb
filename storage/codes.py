"""Join codes, and recent wrong guesses at them."""

from storage.tables import Table


class Codes(Table):
    async def game_with(self, code: str) -> int | None:
        found = await self._column("SELECT id FROM games WHERE code = ?", (code,))
        return found[0] if found else None

    async def wrong_guesses(self, player_id: int, since: float) -> list[float]:
        """Their times, oldest first."""
        rows = await self._run(
            "SELECT at FROM wrong_codes WHERE player_id = ? AND at > ? ORDER BY at",
            (player_id, since),
        )
        return [row[0] for row in rows]

    async def note_wrong_guess(self, player_id: int, now: float, forget_before: float) -> None:
        await self._run("DELETE FROM wrong_codes WHERE at <= ?", (forget_before,))
        await self._insert("wrong_codes", {"player_id": player_id, "at": now})
