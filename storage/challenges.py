"""Who may reach whom: declined challenges, blocked people, and the codes that join tables."""

from storage.people import PLAYER_COLUMNS, player_in
from storage.queries import Queries
from storage.records import Decline, Place, Player


class Declines(Queries):
    async def get(self, player_id: int, challenger_id: int) -> Decline | None:
        row = await self._one(
            "SELECT times, at FROM declines WHERE player_id = ? AND challenger_id = ?",
            (player_id, challenger_id),
        )
        return Decline(*row) if row else None

    async def add(self, player_id: int, challenger_id: int, now: float) -> None:
        await self._run(
            "INSERT INTO declines VALUES (?, ?, 1, ?)"
            " ON CONFLICT (player_id, challenger_id)"
            " DO UPDATE SET times = times + 1, at = excluded.at",
            (player_id, challenger_id, now),
        )

    async def clear_between(self, one_id: int, other_id: int) -> None:
        for pair in ((one_id, other_id), (other_id, one_id)):
            await self._run("DELETE FROM declines WHERE player_id = ? AND challenger_id = ?", pair)

    async def withdrawn(self, challenger_id: int, player_id: int, since: float) -> list[float]:
        """When each challenge was made that its challenger then cancelled, oldest first."""
        rows = await self._run(
            """
            SELECT created_at FROM seats AS host INDEXED BY seats_by_player
            JOIN games ON games.id = host.game_id AND games.host = host.side
            JOIN seats AS guest ON guest.game_id = host.game_id AND guest.side != host.side
            WHERE host.player_id = ? AND host.result = 'void' AND +guest.player_id = ?
              AND phase = 'cancelled' AND created_at > ? ORDER BY created_at
            """,
            (challenger_id, player_id, since),
        )
        return [row[0] for row in rows]

    async def of_challenger(self, challenger_id: int, place: Place, since: float) -> list[Player]:
        """Those on that server who have declined since then, latest first."""
        rows = await self._run(
            f"SELECT player_id, {PLAYER_COLUMNS} FROM declines JOIN members USING (player_id)"
            " JOIN players ON players.id = player_id"
            " WHERE challenger_id = ? AND server_id = ? AND at > ? ORDER BY at DESC",
            (challenger_id, place.server_id, since),
        )
        return [player_in(row) for row in rows]


class Blocks(Queries):
    async def exists(self, player_id: int, blocked_id: int) -> bool:
        sql = "SELECT 1 FROM blocks WHERE player_id = ? AND blocked_id = ?"
        return bool(await self._one(sql, (player_id, blocked_id)))

    async def add(self, player_id: int, blocked_id: int) -> None:
        await self._insert("blocks", {"player_id": player_id, "blocked_id": blocked_id}, "REPLACE")

    async def remove(self, player_id: int, blocked_id: int) -> None:
        sql = "DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?"
        await self._run(sql, (player_id, blocked_id))

    async def make_dormant(self, blocked_id: int, fingerprint: bytes) -> None:
        await self._run(
            "INSERT OR IGNORE INTO dormant_blocks"
            " SELECT ?, player_id FROM blocks WHERE blocked_id = ?",
            (fingerprint, blocked_id),
        )

    async def revive(self, blocked_id: int, fingerprint: bytes) -> None:
        await self._run(
            "INSERT OR IGNORE INTO blocks"
            " SELECT player_id, ? FROM dormant_blocks WHERE fingerprint = ?",
            (blocked_id, fingerprint),
        )
        await self._run("DELETE FROM dormant_blocks WHERE fingerprint = ?", (fingerprint,))

    async def made_by(self, player_id: int, place: Place) -> list[Player]:
        """Whom the player has blocked, by their name on that server or another shared one."""
        rows = await self._run(
            f"""
            SELECT blocked_id AS player_id, {PLAYER_COLUMNS}, max(server_id = :server) FROM blocks
            JOIN players ON players.id = blocked_id
            JOIN members ON members.player_id = blocked_id
            WHERE blocks.player_id = :player
              AND server_id IN (SELECT server_id FROM members WHERE player_id = :player)
            GROUP BY blocked_id ORDER BY name
            """,
            {"player": player_id, "server": place.server_id},
        )
        return [player_in(row) for row in rows]


class Codes(Queries):
    async def game_with(self, code: str) -> int | None:
        found = await self._column("SELECT id FROM games WHERE code = ?", (code,))
        return found[0] if found else None

    async def wrong_guesses(self, player_id: int, since: float) -> list[float]:
        """The times of the player's wrong guesses since then, oldest first."""
        rows = await self._run(
            "SELECT at FROM wrong_codes WHERE player_id = ? AND at > ? ORDER BY at",
            (player_id, since),
        )
        return [row[0] for row in rows]

    async def note_wrong_guess(self, player_id: int, now: float, forget_before: float) -> None:
        await self._run("DELETE FROM wrong_codes WHERE at <= ?", (forget_before,))
        await self._insert("wrong_codes", {"player_id": player_id, "at": now})
