"""Everything held about one person, and the removal of a person's or a server's data."""

from storage.tables import Table

_PLACES_IN_SERVER = "SELECT id FROM places WHERE server_id = :server"
_WHERE = """platform, key AS server, nullif(channel, '') AS channel"""
_PLACE = "JOIN places ON places.id = {}.place_id JOIN servers ON servers.id = places.server_id"

_EXPORTS = {
    "account": """
        SELECT platform, user, own_language AS language, notices, challenges, direct_notices,
               last_choices, welcomed
        FROM players WHERE id = ?""",
    "names": """
        SELECT key AS server, name FROM members JOIN servers ON servers.id = server_id
        WHERE player_id = ?""",
    "ratings": f"""
        SELECT {_WHERE}, ladder, rating, deviation, volatility, peak, wins, draws, losses, played_at
        FROM ratings {_PLACE.format("ratings")} WHERE player_id = ?""",
    "rating_changes": f"""
        SELECT game_id AS game, {_WHERE}, ladder, at, score, rating_before, rating_after
        FROM ledger {_PLACE.format("ledger")} WHERE player_id = ? ORDER BY ledger.id""",
    "games": f"""
        SELECT games.id AS game, {_WHERE}, variant, phase, mine.result, reason, unrated,
               CASE WHEN NOT sides_drawn OR started_at THEN mine.side END AS side,
               coalesce(name, theirs.level) AS opponent, moves, clock, created_at, ended_at
        FROM seats AS mine {_PLACE.format("mine")}
        JOIN games ON games.id = mine.game_id
        JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side != mine.side
        LEFT JOIN members ON members.player_id = theirs.player_id
             AND members.server_id = (SELECT server_id FROM places WHERE id = theirs.place_id)
        WHERE mine.player_id = ? ORDER BY games.id""",
    "puzzles": "SELECT day, game, solved FROM puzzle_answers WHERE player_id = ? ORDER BY day",
    "challenges_declined": """
        SELECT user AS challenger, times, at FROM declines JOIN players ON id = challenger_id
        WHERE player_id = ?""",
    "declined_by": """
        SELECT user, times, at FROM declines JOIN players ON id = player_id
        WHERE challenger_id = ?""",
    "blocked": "SELECT user FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?",
    "wrong_join_codes": "SELECT at FROM wrong_codes WHERE player_id = ?",
}


class Erasure(Table):
    async def all_about(self, player_id: int) -> dict[str, list[dict[str, object]]]:
        return {
            topic: [dict(row) for row in await self._run(sql, (player_id,))]
            for topic, sql in _EXPORTS.items()
        }

    async def erase_player(self, player_id: int) -> None:
        """Their games stay, for their opponents, with nobody in their seat."""
        self._change("UPDATE seats SET player_id = NULL WHERE player_id = ?", (player_id,))
        for table in ("ledger", "ratings", "members", "wrong_codes", "puzzle_answers"):
            self._change(f"DELETE FROM {table} WHERE player_id = ?", (player_id,))
        for table, other in (("declines", "challenger_id"), ("blocks", "blocked_id")):
            for column in ("player_id", other):
                self._change(f"DELETE FROM {table} WHERE {column} = ?", (player_id,))
        self._change("DELETE FROM players WHERE id = ?", (player_id,))

    async def server_removed_before(self, time: float) -> int | None:
        found = await self._column("SELECT id FROM servers WHERE removed_at <= ? LIMIT 1", (time,))
        return found[0] if found else None

    async def games_seated_in(self, server_id: int, limit: int) -> list[int]:
        """Those that still have one of the server's people in a seat, or nobody from elsewhere."""
        return await self._column(
            f"""
            SELECT DISTINCT game_id FROM seats AS here WHERE place_id IN ({_PLACES_IN_SERVER})
            AND (player_id IS NOT NULL OR NOT EXISTS (
                SELECT 1 FROM seats WHERE game_id = here.game_id
                AND player_id IS NOT NULL AND place_id NOT IN ({_PLACES_IN_SERVER})
            )) LIMIT :limit
            """,
            {"server": server_id, "limit": limit},
        )

    async def erase_game(self, game_id: int) -> None:
        for table in ("notices", "boards", "ledger", "reviews", "seats"):
            self._change(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
        self._change("DELETE FROM games WHERE id = ?", (game_id,))

    async def erase_share_in_game(self, server_id: int, game_id: int) -> None:
        """For a game against someone elsewhere, who keeps it."""
        ours = f"game_id = :game AND place_id IN ({_PLACES_IN_SERVER})"
        values = {"server": server_id, "game": game_id}
        self._change(f"UPDATE seats SET player_id = NULL WHERE {ours}", values)
        for table in ("notices", "boards", "ledger"):
            self._change(f"DELETE FROM {table} WHERE {ours}", values)

    async def erase_server(self, server_id: int) -> None:
        """After its games. Its rows stay, emptied of the platform's ids, for others' seats."""
        values = {"server": server_id}
        members = await self._column(
            "SELECT player_id FROM members WHERE server_id = :server", values
        )
        for table in ("ratings", "ledger", "boards", "notices"):
            self._change(f"DELETE FROM {table} WHERE place_id IN ({_PLACES_IN_SERVER})", values)
        self._change("DELETE FROM members WHERE server_id = :server", values)
        for player_id in members:
            if not await self._one("SELECT 1 FROM members WHERE player_id = ?", (player_id,)):
                await self.erase_player(player_id)
        self._change(
            "UPDATE places SET channel = 'erased ' || id, language = NULL, daily_puzzle = NULL"
            " WHERE server_id = :server",
            values,
        )
        self._change(
            "UPDATE servers SET platform = 'erased', key = id, locale = NULL, removed_at = NULL"
            " WHERE id = :server",
            values,
        )
