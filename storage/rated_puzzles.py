"""The stock of rated puzzles, people's attempts at them, and their puzzle ratings."""

from dataclasses import asdict, dataclass

from storage.tables import Table

_UNSEEN = """game = :game AND NOT EXISTS (
    SELECT 1 FROM puzzle_attempts WHERE player_id = :player AND puzzle_id = puzzle_stock.id)"""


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


class PuzzleStock(Table):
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
        """Nearest first."""
        values = {"player": player_id, "game": game, "rating": rating, "limit": limit}
        found = []
        for side in ("rating >= :rating ORDER BY rating", "rating < :rating ORDER BY rating DESC"):
            sql = f"SELECT * FROM puzzle_stock WHERE {_UNSEEN} AND {side} LIMIT :limit"
            found += [StockedPuzzle(*row) for row in await self._run(sql, values)]
        return sorted(found, key=lambda puzzle: abs(puzzle.rating - rating))[:limit]

    async def longest_unseen(self, player_id: int, game: str) -> StockedPuzzle | None:
        """Of those that they have been shown."""
        row = await self._one(
            "SELECT puzzle_stock.* FROM puzzle_attempts CROSS JOIN puzzle_stock ON id = puzzle_id"
            " WHERE player_id = ? AND game = ? ORDER BY shown_at LIMIT 1",
            (player_id, game),
        )
        return StockedPuzzle(*row) if row else None


class PuzzleAttempts(Table):
    async def note_shown(self, player_id: int, puzzle_id: int, now: float) -> None:
        key = {"player_id": player_id, "puzzle_id": puzzle_id}
        await self._upsert("puzzle_attempts", key, {"shown_at": now})

    async def result(self, player_id: int, puzzle_id: int) -> bool | None:
        """Of their first try, once that is over."""
        row = await self._one(
            "SELECT solved FROM puzzle_attempts WHERE player_id = ? AND puzzle_id = ?",
            (player_id, puzzle_id),
        )
        return None if row is None or row[0] is None else bool(row[0])

    async def finish(self, player_id: int, puzzle_id: int, now: float, *, solved: bool) -> None:
        key = {"player_id": player_id, "puzzle_id": puzzle_id}
        await self._upsert("puzzle_attempts", key, {"shown_at": now, "solved": solved})

    async def ratings(self, player_id: int) -> dict[str, PuzzleRating]:
        """By game."""
        rows = await self._run("SELECT * FROM puzzle_ratings WHERE player_id = ?", (player_id,))
        return {row["game"]: PuzzleRating(*row[2:]) for row in rows}

    async def rate(self, player_id: int, game: str, rating: PuzzleRating) -> None:
        await self._upsert("puzzle_ratings", {"player_id": player_id, "game": game}, asdict(rating))
