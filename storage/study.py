"""Reviews, daily puzzles and people's answers to them."""

from dataclasses import asdict, dataclass

from storage.people import PLACE_COLUMNS, place_in
from storage.records import Place
from storage.tables import Table


@dataclass(frozen=True, slots=True)
class Given:
    """Where and when an answer was."""

    place_id: int
    at: float
    streak_until: float


@dataclass(frozen=True, slots=True)
class PuzzlePost:
    day: int
    game: str
    message: str
    solvers: int
    """As the message says."""


class Reviews(Table):
    async def get(self, game_id: int) -> str | None:
        row = await self._one("SELECT verdicts FROM reviews WHERE game_id = ?", (game_id,))
        return str(row[0]) if row else None

    async def put(self, game_id: int, verdicts: str) -> None:
        await self._insert("reviews", {"game_id": game_id, "verdicts": verdicts}, "REPLACE")


class Puzzles(Table):
    async def get(self, day: int, game: str) -> str | None:
        row = await self._one("SELECT puzzle FROM puzzles WHERE day = ? AND game = ?", (day, game))
        return str(row[0]) if row else None

    async def put(self, day: int, game: str, puzzle: str) -> None:
        await self._insert(
            "puzzles", {"day": day, "game": game, "puzzle": puzzle}, "INSERT OR IGNORE"
        )

    async def answer(
        self, player_id: int, day: int, game: str, *, solved: bool, given: Given | None = None
    ) -> bool:
        """Whether this was their first answer, which is the one that is kept."""
        key = {"player_id": player_id, "day": day, "game": game}
        where = " AND ".join(f"{column} = :{column}" for column in key)
        if await self._one(f"SELECT 1 FROM puzzle_answers WHERE {where}", key):
            return False
        await self._insert(
            "puzzle_answers", key | {"solved": solved} | (asdict(given) if given else {})
        )
        if solved and given:
            await self._run(
                "UPDATE puzzle_posts SET is_stale = 1 WHERE place_id = ? AND day = ? AND game = ?",
                (given.place_id, day, game),
            )
        return True

    async def result(self, player_id: int, day: int, game: str) -> bool | None:
        """Of their first answer on the day, if they gave one."""
        sql = "SELECT solved FROM puzzle_answers WHERE player_id = ? AND day = ? AND game = ?"
        return next(map(bool, await self._column(sql, (player_id, day, game))), None)

    async def solvers(self, place: Place, day: int, game: str) -> int:
        [count] = await self._column(
            "SELECT count(*) FROM puzzle_answers"
            " WHERE place_id = ? AND day = ? AND game = ? AND solved",
            (place.id, day, game),
        )
        return count

    async def save_post(self, place: Place, post: PuzzlePost) -> None:
        """It is stale at once if someone solved the puzzle while the message was in flight."""
        is_stale = post.solvers != await self.solvers(place, post.day, post.game)
        await self._upsert(
            "puzzle_posts", {"place_id": place.id}, asdict(post) | {"is_stale": is_stale}
        )

    async def stale_post(self, place: Place) -> PuzzlePost | None:
        row = await self._one(
            "SELECT day, game, message, solvers FROM puzzle_posts WHERE place_id = ? AND is_stale",
            (place.id,),
        )
        return PuzzlePost(*row) if row else None

    async def forget_post(self, place: Place) -> None:
        await self._run("DELETE FROM puzzle_posts WHERE place_id = ?", (place.id,))

    async def places_with_stale_posts(self, platform: str, limit: int) -> list[Place]:
        rows = await self._run(
            f"SELECT {PLACE_COLUMNS} FROM puzzle_posts CROSS JOIN places ON places.id = place_id"
            " CROSS JOIN servers ON servers.id = server_id WHERE is_stale AND platform = ? LIMIT ?",
            (platform, limit),
        )
        return [place_in(row) for row in rows]

    async def solved(self, player_id: int) -> list[tuple[int, float, float]]:
        """Each day on which they solved one, when, and until when that kept their streak alive."""
        rows = await self._run(
            "SELECT day, min(coalesce(at, day * 86400)),"
            " max(coalesce(streak_until, (day + 2) * 86400))"
            " FROM puzzle_answers WHERE player_id = ? AND solved GROUP BY day ORDER BY day",
            (player_id,),
        )
        return [(row[0], row[1], row[2]) for row in rows]

    async def zones(self) -> list[str]:
        """Those in which some channel has asked for the puzzle."""
        rows = await self._run("SELECT DISTINCT zone FROM places WHERE daily_puzzle IS NOT NULL")
        return [row[0] for row in rows]

    async def places_waiting(
        self, platform: str, day: int, limit: int, zone: str = "UTC"
    ) -> list[Place]:
        rows = await self._run(
            f"SELECT {PLACE_COLUMNS} FROM places CROSS JOIN servers ON servers.id = server_id"
            " WHERE daily_puzzle IS NOT NULL AND zone = ? AND puzzle_posted < ?"
            " AND platform = ? AND removed_at IS NULL LIMIT ?",
            (zone, day, platform, limit),
        )
        return [place_in(row) for row in rows]

    async def last_posted(self, place: Place) -> int:
        [day] = await self._column("SELECT puzzle_posted FROM places WHERE id = ?", (place.id,))
        return day

    async def mark_posted(self, place: Place, day: int) -> None:
        await self._update("places", place.id, {"puzzle_posted": day})
