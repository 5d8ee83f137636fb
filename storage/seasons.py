"""Weeks and months: their results, from the ledger, and their champions."""

from collections.abc import Iterable
from dataclasses import dataclass

from storage.people import PLACE_COLUMNS, PLAYER_COLUMNS, place_in, player_in
from storage.queries import Queries, listed
from storage.ratings import IS_UNLISTED
from storage.records import Place, Player

Span = tuple[float, float]
"""From one time until another."""

_KEY = "place_id = :place AND period = :period AND first_day = :day"
_NAMED = """
    JOIN players ON players.id = found.player_id
    JOIN members ON members.player_id = found.player_id AND members.server_id = :server"""
_LISTED = f"NOT {IS_UNLISTED.format(table='found')}"
_RESULTS = """
    SELECT ledger.*, opponent_id FROM ledger INDEXED BY ledger_by_time
    CROSS JOIN appearances INDEXED BY appearances_by_game
        ON appearances.game_id = ledger.game_id AND +appearances.player_id = ledger.player_id
    WHERE ledger.place_id = :place AND at >= :start AND at < :end"""
"""A game that has been voided has no appearances."""


@dataclass(frozen=True, slots=True)
class SeasonRecord:
    place: Place
    period: str
    first_day: int


@dataclass(frozen=True, slots=True)
class SeasonScore:
    rank: int
    player: Player
    points: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Title:
    period: str
    first_day: int
    ladder: str
    player: Player
    points: int


@dataclass(frozen=True, slots=True)
class Feat:
    """A climb or an upset, in points between rounded ratings, as boards show them."""

    player: Player
    ladder: str
    points: float
    opponent_id: int | None = None


class Seasons(Queries):
    async def open(self, season: SeasonRecord, ends_at: float) -> None:
        await self._run(
            "INSERT OR IGNORE INTO seasons (place_id, period, first_day, ends_at)"
            " VALUES (:place, :period, :day, :ends)",
            _key(season) | {"ends": ends_at},
        )

    async def reschedule(self, season: SeasonRecord, ends_at: float) -> None:
        await self._run(
            f"UPDATE seasons SET ends_at = :ends WHERE {_KEY}", _key(season) | {"ends": ends_at}
        )

    async def reopen(self, season: SeasonRecord) -> None:
        """Reopen a season, so that its champions are worked out again."""
        await self._run(f"UPDATE seasons SET closed = 0 WHERE {_KEY}", _key(season))

    async def end_of(self, season: SeasonRecord) -> float | None:
        row = await self._one(f"SELECT ends_at FROM seasons WHERE {_KEY}", _key(season))
        return float(row[0]) if row else None

    async def open_in(self, place: Place) -> list[SeasonRecord]:
        return await self._find(
            "seasons.digest IS NULL AND NOT closed AND place_id = ?", (place.id,)
        )

    async def ended(self, now: float, limit: int) -> list[SeasonRecord]:
        """The seasons that are due to close, latest first so that old ones delay no post."""
        return await self._find(
            "NOT closed AND ends_at <= ? ORDER BY ends_at DESC LIMIT ?", (now, limit)
        )

    async def to_post(self, platform: str, limit: int) -> list[SeasonRecord]:
        return await self._find(
            "seasons.digest = 'due' AND platform = ? LIMIT ?", (platform, limit)
        )

    async def is_to_post(self, season: SeasonRecord) -> bool:
        sql = f"SELECT 1 FROM seasons WHERE {_KEY} AND digest = 'due'"
        return bool(await self._one(sql, _key(season)))

    async def _find(self, where: str, values: tuple[object, ...]) -> list[SeasonRecord]:
        rows = await self._run(
            f"SELECT period, first_day, {PLACE_COLUMNS} FROM seasons"
            " CROSS JOIN places ON places.id = place_id"
            f" CROSS JOIN servers ON servers.id = server_id WHERE {where}",
            values,
        )
        return [SeasonRecord(place_in(row), row["period"], row["first_day"]) for row in rows]

    async def close(self, season: SeasonRecord, titles: list[Title], *, posting: bool) -> None:
        key = _key(season)
        await self._run(f"DELETE FROM champions WHERE {_KEY}", key)
        for title in titles:
            await self._run(
                "INSERT INTO champions SELECT :place, :period, :day, :ladder, id, :points"
                " FROM players WHERE id = :player AND platform != 'erased'",
                key | {"ladder": title.ladder, "player": title.player.id, "points": title.points},
            )
        await self._run(
            f"UPDATE seasons SET closed = 1, digest = coalesce(digest, :digest) WHERE {_KEY}",
            key | {"digest": "due" if posting else "done"},
        )

    async def mark_posted(self, season: SeasonRecord) -> None:
        await self._run(f"UPDATE seasons SET digest = 'done' WHERE {_KEY}", _key(season))

    async def scores(
        self,
        place: Place,
        ladder: str,
        span: Span,
        rows: range,
        own_id: int,
        keeping: Iterable[int] = (),
    ) -> tuple[list[SeasonScore], SeasonScore | None, int]:
        """A season's scores: those rows, counted from 0, one player's own, and the total.

        The first three wins over each person score 3, 2 and 1. Those in `keeping` are listed
        even if they have left or are banned.
        """
        found = await self._run(
            f"""
            SELECT found.*, {PLAYER_COLUMNS} FROM (
                SELECT *, rank() OVER (ORDER BY points DESC) AS rank, count(*) OVER () AS everyone,
                       row_number() OVER (ORDER BY points DESC, losses, player_id) - 1 AS row
                FROM (
                    SELECT place_id, player_id, sum(won) AS wins, sum(drawn) AS draws,
                           sum(lost) AS losses,
                           sum(3 * (won > 0) + 2 * (won > 1) + (won > 2)) AS points
                    FROM (
                        SELECT place_id, player_id, sum(score = 1) AS won,
                               sum(score = 0.5) AS drawn, sum(score = 0) AS lost
                        FROM ({_RESULTS}) WHERE ladder = :ladder GROUP BY player_id, opponent
                    ) GROUP BY player_id
                ) AS found WHERE {_LISTED} OR player_id IN ({listed(keeping)})
            ) AS found {_NAMED}
            WHERE row >= :first AND row < :stop OR row = 0 OR found.player_id = :own ORDER BY row
            """,
            _during(place, span)
            | {"ladder": ladder, "first": rows.start, "stop": rows.stop, "own": own_id},
        )
        figures = ("points", "wins", "draws", "losses")
        scores = {
            row["row"]: SeasonScore(row["rank"], player_in(row), *(row[name] for name in figures))
            for row in found
        }
        own = next((score for score in scores.values() if score.player.id == own_id), None)
        return [scores[n] for n in scores if n in rows], own, found[0]["everyone"] if found else 0

    async def best_climb(self, place: Place, span: Span) -> Feat | None:
        return await self._best(
            "SELECT place_id, player_id, ladder, NULL AS opponent_id,"
            " sum(round(shown_after) - round(shown_before)) AS points"
            f" FROM ({_RESULTS}) WHERE step > 0 GROUP BY player_id, ladder",
            _during(place, span),
        )

    async def best_upset(self, place: Place, span: Span) -> Feat | None:
        return await self._best(
            "SELECT place_id, player_id, ladder, opponent_id,"
            f" round(opponent_rating) - round(rating_before) AS points FROM ({_RESULTS})"
            " WHERE step > 0 AND score = 1",
            _during(place, span),
        )

    async def _best(self, feats: str, values: dict[str, object]) -> Feat | None:
        row = await self._one(
            f"SELECT found.*, {PLAYER_COLUMNS} FROM ({feats}) AS found {_NAMED}"
            f" WHERE points >= 1 AND {_LISTED} ORDER BY points DESC LIMIT 1",
            values,
        )
        if row is None:
            return None
        return Feat(player_in(row), row["ladder"], row["points"], row["opponent_id"])

    async def games_played(self, place: Place, span: Span) -> int:
        [count] = await self._column(
            "SELECT count(DISTINCT game_id) FROM appearances"
            " WHERE place_id = :place AND ended_at >= :start AND ended_at < :end",
            _during(place, span),
        )
        return count

    async def solvers(self, place: Place, days: range) -> list[tuple[Player, int]]:
        """Who solved puzzles there, and how many, most first."""
        rows = await self._run(
            f"""
            SELECT found.*, {PLAYER_COLUMNS} FROM (
                SELECT place_id, player_id, count(*) AS solved FROM puzzle_answers
                WHERE place_id = :place AND day >= :first AND day < :stop AND solved
                GROUP BY player_id
            ) AS found {_NAMED} WHERE {_LISTED} ORDER BY solved DESC, name
            """,
            {"place": place.id, "server": place.server_id, "first": days.start, "stop": days.stop},
        )
        return [(player_in(row), row["solved"]) for row in rows]

    async def champions_of(self, season: SeasonRecord) -> list[Title]:
        return await self._titles(season.place, _KEY, _key(season))

    async def titles_of(self, place: Place, player_id: int) -> list[Title]:
        return await self._titles(place, "found.player_id = :player", {"player": player_id})

    async def past_champions(
        self, place: Place, ladder: str, period: str, limit: int
    ) -> list[Title]:
        values: dict[str, object] = {"ladder": ladder, "period": period}
        return await self._titles(place, "period = :period AND ladder = :ladder", values, limit)

    async def _titles(
        self, place: Place, where: str, values: dict[str, object], limit: int = -1
    ) -> list[Title]:
        """The titles won in that place that match, latest first."""
        rows = await self._run(
            f"SELECT found.*, {PLAYER_COLUMNS} FROM champions AS found {_NAMED}"
            f" WHERE place_id = :place AND {where} ORDER BY first_day DESC, name LIMIT :limit",
            values | {"place": place.id, "server": place.server_id, "limit": limit},
        )
        return [
            Title(row["period"], row["first_day"], row["ladder"], player_in(row), row["points"])
            for row in rows
        ]


def _key(season: SeasonRecord) -> dict[str, object]:
    return {"place": season.place.id, "period": season.period, "day": season.first_day}


def _during(place: Place, span: Span) -> dict[str, object]:
    return {"place": place.id, "server": place.server_id, "start": span[0], "end": span[1]}
