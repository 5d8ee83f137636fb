"""Saved lines of play, the lessons that people have done, and reviews of games."""

import json
from dataclasses import asdict, dataclass

from storage.queries import Queries


@dataclass(frozen=True, slots=True)
class LineRecord:
    variant: str
    start: str | None
    """A position, or `POSITION after MOVES`. None is the usual start."""
    main: str
    branch: str
    bottom: str
    origin: str


_LINE = "variant, start, main, branch, bottom, origin"


class SavedLines(Queries):
    async def get(self, key: str) -> LineRecord | None:
        row = await self._one(f"SELECT {_LINE} FROM saved_lines WHERE key = ? LIMIT 1", (key,))
        return LineRecord(*row) if row else None

    async def latest(self, player_id: int, kind: str) -> LineRecord | None:
        """The player's newest line of that kind that holds more than a usual start."""
        row = await self._one(
            f"SELECT {_LINE} FROM saved_lines WHERE player_id = ? AND kind = ?"
            " AND (main != '' OR start IS NOT NULL) ORDER BY rowid DESC LIMIT 1",
            (player_id, kind),
        )
        return LineRecord(*row) if row else None

    async def newest(
        self, player_id: int, kinds: tuple[str, ...]
    ) -> tuple[LineRecord, float] | None:
        """The player's newest line of any of those kinds, and when it was saved."""
        row = await self._one(
            f"SELECT {_LINE}, saved_at FROM saved_lines WHERE player_id = ? "
            "AND kind IN (SELECT value FROM json_each(?)) ORDER BY rowid DESC LIMIT 1",
            (player_id, json.dumps(kinds)),
        )
        return (LineRecord(*row[:-1]), row[-1]) if row else None

    async def has_any(self, owner: tuple[int, str]) -> bool:
        sql = "SELECT 1 FROM saved_lines WHERE player_id = ? AND kind = ? LIMIT 1"
        return bool(await self._one(sql, owner))

    async def put(self, key: str, line: LineRecord, owner: tuple[int, str], now: float) -> None:
        """Save a line as the newest of its `owner`: a player's id, and a kind."""
        row = {"key": key, "player_id": owner[0], "kind": owner[1], "saved_at": now}
        await self._insert("saved_lines", row | asdict(line), "REPLACE")

    async def keep_newest(self, owner: tuple[int, str], count: int) -> None:
        await self._run(
            "DELETE FROM saved_lines WHERE rowid IN (SELECT rowid FROM saved_lines"
            " WHERE player_id = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (*owner, count),
        )


class LessonsDone(Queries):
    async def of(self, player_id: int, game: str) -> set[str]:
        sql = "SELECT lesson FROM lessons_done WHERE player_id = ? AND game = ?"
        return {row[0] for row in await self._run(sql, (player_id, game))}

    async def add(self, player_id: int, game: str, lesson: str) -> None:
        row = {"player_id": player_id, "game": game, "lesson": lesson}
        await self._insert("lessons_done", row, "INSERT OR IGNORE")


class Reviews(Queries):
    async def get(self, game_id: int) -> str | None:
        row = await self._one("SELECT verdicts FROM reviews WHERE game_id = ?", (game_id,))
        return str(row[0]) if row else None

    async def put(self, game_id: int, verdicts: str) -> None:
        await self._insert("reviews", {"game_id": game_id, "verdicts": verdicts}, "REPLACE")
