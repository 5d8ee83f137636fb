"""Daily and rated puzzles, and how people have done at them."""

from dataclasses import asdict, dataclass

from storage.people import PLACE_COLUMNS, place_in
from storage.queries import Queries
from storage.records import Place

_UNSEEN = """game = :game AND NOT EXISTS (
    SELECT 1 FROM puzzle_attempts WHERE player_id = :player AND puzzle_id = puzzle_stock.id)"""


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


class Puzzles(Queries):
    async def get(self, day: int, game: str) -> str | None:
        row = await self._one("SELECT puzzle FROM puzzles WHERE day = ? AND game = ?", (day, game))
        return str(row[0]) if row else None

    async def put(self, day: int, game: str, puzzle: str) -> None:
        await self._insert(
            "puzzles", {"day": day, "game": game, "puzzle": puzzle}, "INSERT OR IGNORE"
        )

    async def answer(
        self, player_id: int, day: int, game: str, *, solved: bool, given: Given
    ) -> bool:
        """Store an answer if it is the player's first to that puzzle, and say whether it was."""
        key = {"player_id": player_id, "day": day, "game": game}
        where = " AND ".join(f"{column} = :{column}" for column in key)
        if await self._one(f"SELECT 1 FROM puzzle_answers WHERE {where}", key):
            return False
        await self._insert("puzzle_answers", key | {"solved": solved} | asdict(given))
        if solved:
            await self._run(
                "UPDATE puzzle_posts SET is_stale = 1 WHERE place_id = ? AND day = ? AND game = ?",
                (given.place_id, day, game),
            )
        return True

    async def result(self, player_id: int, day: int, game: str) -> bool | None:
        """Whether the player's first answer on the day was right. None if they gave none."""
        sql = "SELECT solved FROM puzzle_answers WHERE player_id = ? AND day = ? AND game = ?"
        return next(map(bool, await self._column(sql, (player_id, day, game))), None)

    async def solvers(self, place: Place, day: int, game: str) -> int:
        [count] = await self._column(
            "SELECT count(*) FROM puzzle_answers"
            " WHERE place_id = ? AND day = ? AND game = ? AND solved",
            (place.id, day, game),
        )
        return count

    async def days_solved_in(self, place: Place, up_to: int) -> list[int]:
        """The days on which someone solved a daily puzzle in the channel, latest first."""
        return await self._column(
            "SELECT DISTINCT day FROM puzzle_answers WHERE place_id = ? AND day <= ? AND solved"
            " ORDER BY day DESC",
            (place.id, up_to),
        )

    async def solver_names(self, place: Place, day: int, game: str) -> list[str]:
        """Those who solved it in the channel, the quickest first."""
        rows = await self._run(
            "SELECT name FROM puzzle_answers JOIN members USING (player_id)"
            " WHERE place_id = ? AND day = ? AND game = ? AND solved AND server_id = ? ORDER BY at",
            (place.id, day, game, place.server_id),
        )
        return [row[0] for row in rows]

    async def save_post(self, place: Place, post: PuzzlePost) -> None:
        """Record a channel's puzzle post, as stale if someone solved the puzzle meanwhile."""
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
        """The time zones of the channels that have asked for the daily puzzle."""
        rows = await self._run("SELECT DISTINCT zone FROM places WHERE daily_puzzle IS NOT NULL")
        return [row[0] for row in rows]

    async def places_waiting(self, platform: str, day: int, limit: int, zone: str) -> list[Place]:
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


@dataclass(frozen=True, slots=True)
class StockedPuzzle:
    id: int
    game: str
    exercise: str
    rating: float
    deviation: float


@dataclass(frozen=True, slots=True)
class PuzzleRating:
    rating: float
    deviation: float
    volatility: float
    solved: int = 0
    tried: int = 0


class PuzzleStock(Queries):
    async def get(self, puzzle_id: int) -> StockedPuzzle | None:
        row = await self._one("SELECT * FROM puzzle_stock WHERE id = ?", (puzzle_id,))
        return StockedPuzzle(*row) if row else None

    async def add(self, puzzle: StockedPuzzle) -> None:
        await self._insert("puzzle_stock", asdict(puzzle), "INSERT OR IGNORE")

    async def rate(self, puzzle_id: int, rating: float, deviation: float) -> None:
        await self._update("puzzle_stock", puzzle_id, {"rating": rating, "deviation": deviation})

    async def size(self, game: str) -> int:
        [count] = await self._column("SELECT count(*) FROM puzzle_stock WHERE game = ?", (game,))
        return count

    async def unseen_near(
        self, player_id: int, game: str, rating: float, limit: int
    ) -> list[StockedPuzzle]:
        """The puzzles nearest to a rating that the player hasn't been shown, nearest first."""
        values = {"player": player_id, "game": game, "rating": rating, "limit": limit}
        found = []
        for side in ("rating >= :rating ORDER BY rating", "rating < :rating ORDER BY rating DESC"):
            sql = f"SELECT * FROM puzzle_stock WHERE {_UNSEEN} AND {side} LIMIT :limit"
            found += [StockedPuzzle(*row) for row in await self._run(sql, values)]
        return sorted(found, key=lambda puzzle: abs(puzzle.rating - rating))[:limit]

    async def longest_unseen(self, player_id: int, game: str) -> StockedPuzzle | None:
        """The puzzle that the player was shown longest ago."""
        row = await self._one(
            "SELECT puzzle_stock.* FROM puzzle_attempts CROSS JOIN puzzle_stock ON id = puzzle_id"
            " WHERE player_id = ? AND game = ? ORDER BY shown_at LIMIT 1",
            (player_id, game),
        )
        return StockedPuzzle(*row) if row else None


class PuzzleAttempts(Queries):
    async def note_shown(self, player_id: int, puzzle_id: int, now: float) -> None:
        key = {"player_id": player_id, "puzzle_id": puzzle_id}
        await self._upsert("puzzle_attempts", key, {"shown_at": now})

    async def result(self, player_id: int, puzzle_id: int) -> bool | None:
        """Whether the player solved it at the first try. None until that try is over."""
        row = await self._one(
            "SELECT solved FROM puzzle_attempts WHERE player_id = ? AND puzzle_id = ?",
            (player_id, puzzle_id),
        )
        return None if row is None or row[0] is None else bool(row[0])

    async def finish(self, player_id: int, puzzle_id: int, now: float, *, solved: bool) -> None:
        key = {"player_id": player_id, "puzzle_id": puzzle_id}
        await self._upsert("puzzle_attempts", key, {"shown_at": now, "solved": solved})

    async def ratings(self, player_id: int) -> dict[str, PuzzleRating]:
        """The player's puzzle rating at each game."""
        rows = await self._run("SELECT * FROM puzzle_ratings WHERE player_id = ?", (player_id,))
        return {row["game"]: PuzzleRating(*row[2:]) for row in rows}

    async def rate(self, player_id: int, game: str, rating: PuzzleRating) -> None:
        await self._upsert("puzzle_ratings", {"player_id": player_id, "game": game}, asdict(rating))
