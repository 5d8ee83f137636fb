"""Everything held about one person, by topic."""

from array import array
from collections.abc import Sequence

from storage.queries import Queries, listed

Rows = list[dict[str, object]]

_WHERE = """platform, key AS server, nullif(channel, '') AS channel"""
_PLACE = "JOIN places ON places.id = {}.place_id JOIN servers ON servers.id = places.server_id"

TOPICS = {
    "account": """
        SELECT platform, user, own_language AS language, notices, challenges, direct_notices,
               last_choices, welcomed
        FROM players WHERE id = ?""",
    "names": """
        SELECT key AS server, name FROM members JOIN servers ON servers.id = server_id
        WHERE player_id = ?""",
    "ratings": f"""
        SELECT {_WHERE}, ladder, rating, deviation, volatility, peak, wins, draws, losses,
               played_at, shown, shown_peak
        FROM ratings {_PLACE.format("ratings")} WHERE player_id = ?""",
    "rating_changes": f"""
        SELECT game_id AS game, {_WHERE}, ladder, at, score, rating_before, rating_after,
               CASE WHEN step THEN shown_after END AS shown_after, edge, step > 0 AS counts
        FROM ledger {_PLACE.format("ledger")}
        WHERE +player_id = ? AND ledger.id IN ({{keys}}) ORDER BY ledger.id""",
    "games": f"""
        SELECT games.id AS game, {_WHERE}, variant, phase, mine.result, reason, unrated,
               CASE WHEN NOT sides_drawn OR started_at THEN mine.side END AS side,
               coalesce(name, theirs.level) AS opponent, start, moves, clock, created_at, ended_at,
               nullif(leg, 0) AS game_of_match, tournament_id AS tournament,
               strength AS rival_strength, vote_time > 0 AS together, mine.earned AS achievements
        FROM seats AS mine {_PLACE.format("mine")}
        JOIN games ON games.id = mine.game_id
        JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side != mine.side
        LEFT JOIN members ON members.player_id = theirs.player_id
             AND members.server_id = (SELECT server_id FROM places WHERE id = theirs.place_id)
        WHERE +mine.player_id = ? AND mine.game_id IN ({{keys}}) ORDER BY games.id""",
    "puzzles": "SELECT day, game, solved, at FROM puzzle_answers WHERE player_id = ? ORDER BY day",
    "puzzle_ratings": """
        SELECT game, rating, deviation, solved, tried FROM puzzle_ratings WHERE player_id = ?""",
    "rated_puzzles": """
        SELECT game, json_extract(exercise, '$.start') AS position, shown_at, solved
        FROM puzzle_attempts JOIN puzzle_stock ON id = puzzle_id
        WHERE player_id = ? AND puzzle_id IN ({keys}) ORDER BY puzzle_id""",
    "votes": "SELECT game_id AS game, move, is_current FROM votes WHERE player_id = ?",
    "table_alerts": f"""
        SELECT {_WHERE}, is_on, nullif(told_at, 0) AS told_at
        FROM table_alerts {_PLACE.format("table_alerts")} WHERE player_id = ?""",
    "champion_roles": f"""
        SELECT servers.platform, key AS server, channel, role
        FROM role_holders {_PLACE.format("role_holders")}
        JOIN players USING (user) WHERE players.id = ? AND players.platform = servers.platform""",
    "lessons": "SELECT game, lesson FROM lessons_done WHERE player_id = ?",
    "saved_lines": """
        SELECT kind, saved_at, variant, start, main, branch FROM saved_lines WHERE player_id = ?""",
    "titles": f"""
        SELECT {_WHERE}, ladder, period, date(first_day * 86400, 'unixepoch') AS first_day, points
        FROM champions {_PLACE.format("champions")} WHERE player_id = ?""",
    "tournaments": f"""
        SELECT tournaments.id AS tournament, {_WHERE}, tournaments.name, format, variant, stage,
               status, number AS seed, rating, trophy
        FROM entries JOIN tournaments ON tournaments.id = tournament_id
        {_PLACE.format("tournaments")} WHERE player_id = ?""",
    "tournaments_organised": f"""
        SELECT tournaments.id AS tournament, {_WHERE}, tournaments.name, stage
        FROM tournaments {_PLACE.format("tournaments")} WHERE organiser_id = ?""",
    "bans": f"SELECT {_WHERE} FROM bans {_PLACE.format('bans')} WHERE player_id = ?",
    "moderation": f"""
        SELECT {_WHERE}, action, at, moderator_id IS ?1 AS by_you, subject_id IS ?1 AS about_you,
               game, ladder, games, undone
        FROM moderation_log {_PLACE.format("moderation_log")}
        WHERE moderator_id = ?1 OR subject_id = ?1""",
    "challenges_declined": """
        SELECT user AS challenger, times, at FROM declines JOIN players ON id = challenger_id
        WHERE player_id = ?""",
    "declined_by": """
        SELECT user, times, at FROM declines JOIN players ON id = player_id
        WHERE challenger_id = ?""",
    "blocked": "SELECT user FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?",
    "blocked_and_since_forgotten": """
        SELECT count(*) AS people FROM dormant_blocks WHERE player_id = ? GROUP BY player_id""",
    "wrong_join_codes": "SELECT at FROM wrong_codes WHERE player_id = ?",
}
_KEYS = {
    "rating_changes": "SELECT id AS key FROM ledger WHERE player_id = ?",
    "games": "SELECT game_id AS key FROM seats WHERE player_id = ?",
    "rated_puzzles": "SELECT puzzle_id AS key FROM puzzle_attempts WHERE player_id = ?",
}
"""For the topics that grow with every game or puzzle."""


class Exports(Queries):
    async def keys(self, player_id: int, topic: str) -> Sequence[int] | None:
        """The keys of a long topic's rows, in order. None for a short one, which is read whole."""
        if topic not in _KEYS:
            return None
        # As one value, because Python's cost is by the row.
        [(keys,)] = await self._run(
            f"SELECT group_concat(key, ' ') FROM ({_KEYS[topic]} ORDER BY key)", (player_id,)
        )
        return array("q", sorted(map(int, (keys or "").split())))

    async def rows(self, player_id: int, topic: str, keys: Sequence[int]) -> Rows:
        rows = await self._run(TOPICS[topic].format(keys=listed(keys)), (player_id,))
        names = rows[0].keys() if rows else []
        return [dict(zip(names, row, strict=True)) for row in rows]
