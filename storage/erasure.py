"""Removes a person's or a server's data.

Either is first detached: moved to the platform 'erased', where no request can find it. That also
records the erasure, so the rest can go in slices and be taken up again after a crash.
"""

from collections.abc import Sequence

from storage.queries import Queries, listed
from storage.totals import Totals

_PLACES_IN_SERVER = "SELECT id FROM places WHERE server_id = :server"
_BY_PLAYER = (
    *("ratings", "streaks", "members", "wrong_codes", "dormant_blocks", "champions"),
    *("puzzle_answers", "puzzle_attempts", "puzzle_ratings", "lessons_done", "saved_lines"),
    *("votes", "table_alerts"),
)
_BY_PLACE = (
    *("notices", "ratings", "recounts", "table_alerts", "champion_roles", "role_holders"),
    *("seasons", "champions", "bans", "moderation_log", "puzzle_posts"),
)
_KEPT_WITHOUT_A_NAME = (
    ("bans", "player_id"),
    ("entries", "player_id"),
    ("tournaments", "organiser_id"),
    ("moderation_log", "moderator_id"),
    ("moderation_log", "subject_id"),
)


class Erasure(Queries):
    async def detach_players(self, player_ids: Sequence[int]) -> None:
        """Erase all about them but their seats and rating changes, which then name nobody."""
        ids = listed(player_ids)
        await self._run(
            "UPDATE players SET platform = 'erased', user = id, own_language = NULL,"
            f" last_choices = NULL WHERE id IN ({ids})"
        )
        for table in _BY_PLAYER:
            await self._run(f"DELETE FROM {table} WHERE player_id IN ({ids})")
        for table, column in _KEPT_WITHOUT_A_NAME:
            await self._run(f"UPDATE {table} SET {column} = NULL WHERE {column} IN ({ids})")
        for table, other in (("declines", "challenger_id"), ("blocks", "blocked_id")):
            for column in ("player_id", other):
                await self._run(f"DELETE FROM {table} WHERE {column} IN ({ids})")

    async def detached_player(self) -> int | None:
        found = await self._column("SELECT id FROM players WHERE platform = 'erased' LIMIT 1")
        return found[0] if found else None

    async def erase_part_of_player(self, player_id: int, limit: int) -> bool:
        """Erase a detached player from up to `limit` games. True once nothing is left."""
        games = await self._column(
            "SELECT game_id FROM seats WHERE player_id = ? LIMIT ?", (player_id, limit)
        )
        theirs = f"game_id IN ({listed(games)}) AND +player_id = ?"
        await self._run(
            f"UPDATE seats SET player_id = NULL, earned = NULL WHERE {theirs}", (player_id,)
        )
        await self._run(f"DELETE FROM ledger WHERE {theirs}", (player_id,))
        await Totals(self._connection).update(games)
        if len(games) == limit:
            return False
        # Again, for whatever a request that was already under way has added since.
        await self.detach_players([player_id])
        await self._delete_players([player_id])
        return True

    async def _delete_players(self, player_ids: Sequence[int]) -> None:
        ids = listed(player_ids)
        games = await self._column(f"SELECT game_id FROM seats WHERE player_id IN ({ids})")
        await self._run(f"UPDATE seats SET player_id = NULL WHERE player_id IN ({ids})")
        await Totals(self._connection).update(games)
        await self._run(f"DELETE FROM ledger WHERE player_id IN ({ids})")
        await self._run(f"DELETE FROM players WHERE id IN ({ids})")

    async def call_off(self, game_id: int) -> None:
        """End an unfinished game that is too damaged to be ended by the rules."""
        await self._run(
            "UPDATE games SET phase = 'cancelled', deadline = NULL, thinking = 0, code = NULL,"
            " unseen = 0 WHERE id = ?",
            (game_id,),
        )
        await self._run("UPDATE seats SET result = 'void' WHERE game_id = ?", (game_id,))
        await Totals(self._connection).update([game_id])
        for table in ("notices", "polls", "votes"):
            await self._run(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))

    async def server_removed_before(self, time: float) -> int | None:
        found = await self._column("SELECT id FROM servers WHERE removed_at <= ? LIMIT 1", (time,))
        return found[0] if found else None

    async def detach_server(self, server_id: int) -> None:
        """Begin a server's erasure. If it takes the bot back after this, it starts afresh."""
        await self._run(
            "UPDATE servers SET platform = 'erased', key = id, locale = NULL, removed_at = 0"
            " WHERE id = ?",
            (server_id,),
        )

    async def games_seated_in(self, server_id: int, limit: int) -> list[int]:
        """The games with one of the server's people still seated, or nobody from elsewhere."""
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

    async def seats_abroad(
        self, server_id: int, game_ids: Sequence[int]
    ) -> dict[int, tuple[str, bool]]:
        """For each game with a player on another server: their side, and if it is unfinished."""
        rows = await self._run(
            f"SELECT game_id, side, result IS NULL FROM seats WHERE game_id IN ({listed(game_ids)})"
            f" AND +player_id IS NOT NULL AND place_id NOT IN ({_PLACES_IN_SERVER})",
            {"server": server_id},
        )
        return {row[0]: (row[1], bool(row[2])) for row in rows}

    async def erase_games(self, game_ids: Sequence[int]) -> None:
        for table in ("notices", "boards", "ledger", "reviews", "polls", "votes", "seats"):
            await self._run(f"DELETE FROM {table} WHERE game_id IN ({listed(game_ids)})")
        await self._run(f"DELETE FROM games WHERE id IN ({listed(game_ids)})")
        await Totals(self._connection).update(game_ids)

    async def erase_share_in_game(self, server_id: int, game_id: int) -> None:
        """Erase a server's side of a game against someone elsewhere, who keeps the game."""
        ours = f"game_id = :game AND +place_id IN ({_PLACES_IN_SERVER})"
        values = {"server": server_id, "game": game_id}
        await self._run(f"UPDATE seats SET player_id = NULL WHERE {ours}", values)
        await Totals(self._connection).update([game_id])
        for table in ("notices", "boards", "ledger"):
            await self._run(f"DELETE FROM {table} WHERE {ours}", values)

    async def _erase_a_tournament(self, where: str, values: dict[str, int]) -> bool:
        """Erase one tournament that matches. False if none was left."""
        ids = listed(
            await self._column(f"SELECT id FROM tournaments WHERE {where} LIMIT 1", values)
        )
        for table in ("tournament_posts", "pairings", "entries"):
            await self._run(f"DELETE FROM {table} WHERE tournament_id IN ({ids})")
        await self._run(f"DELETE FROM tournaments WHERE id IN ({ids})")
        return bool(ids)

    async def erase_part_of_server(self, server_id: int, limit: int) -> bool:
        """Erase up to `limit` members of a detached server, after its games. True when done.

        Its own rows stay, emptied of the platform's ids, for the seats of games that others keep.
        """
        values = {"server": server_id, "limit": limit}
        here = f"place_id IN ({_PLACES_IN_SERVER})"
        boards = await self._column(f"SELECT id FROM boards WHERE {here} LIMIT :limit", values)
        await self._run(f"DELETE FROM boards WHERE id IN ({listed(boards)})")
        members = await self._column(
            "SELECT player_id FROM members WHERE server_id = :server LIMIT :limit", values
        )
        theirs = f"player_id IN ({listed(members)})"
        for table in ("ratings", "ledger", "streaks"):
            await self._run(f"DELETE FROM {table} WHERE {theirs} AND +{here}", values)
        await self._run(f"DELETE FROM members WHERE {theirs} AND server_id = :server", values)
        elsewhere = await self._column(f"SELECT player_id FROM members WHERE {theirs}")
        nowhere = sorted(set(members) - set(elsewhere))
        await self.detach_players(nowhere)
        await self._delete_players(nowhere)
        if boards or members:
            return False
        if await self._erase_a_tournament(here, values):
            return False
        for table in _BY_PLACE:
            await self._run(f"DELETE FROM {table} WHERE {here}", values)
        await self._run(f"UPDATE puzzle_answers SET place_id = NULL WHERE {here}", values)
        await self._run(
            "UPDATE places SET channel = 'erased ' || id, language = NULL, daily_puzzle = NULL,"
            " digest = NULL, zone = 'UTC' WHERE server_id = :server",
            values,
        )
        await self._run("UPDATE servers SET removed_at = NULL WHERE id = :server", values)
        return True
