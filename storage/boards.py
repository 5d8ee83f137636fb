"""The messages that show games, and which of them are out of date."""

import sqlite3
from collections.abc import Iterable

from storage.keys import new_salt
from storage.people import PLACE_COLUMNS, place_in
from storage.queries import Queries
from storage.records import Board

# CROSS JOIN fixes the order of the tables, so that a search always starts from a boards index.
_SELECT = f"""
    SELECT boards.*, reply_only, {PLACE_COLUMNS} FROM boards
    CROSS JOIN games ON games.id = boards.game_id
    CROSS JOIN places ON places.id = boards.place_id
    CROSS JOIN servers ON servers.id = places.server_id
"""


class Boards(Queries):
    async def get(self, board_id: int) -> Board | None:
        row = await self._one(f"{_SELECT} WHERE boards.id = ?", (board_id,))
        return _board_in(row) if row else None

    async def of_game(self, game_id: int) -> list[Board]:
        rows = await self._run(f"{_SELECT} WHERE game_id = ? ORDER BY boards.id", (game_id,))
        return [_board_in(row) for row in rows]

    async def due(self, platform: str, now: float, limit: int) -> list[Board]:
        """The boards waiting on one platform, longest wait first."""
        rows = await self._run(
            f"{_SELECT} WHERE due_at <= ? AND platform = ? ORDER BY due_at LIMIT ?",
            (now, platform, limit),
        )
        return [_board_in(row) for row in rows]

    async def newest(self, platform: str, limit: int) -> list[Board]:
        rows = await self._run(
            f"{_SELECT} WHERE platform = ? AND message IS NOT NULL AND NOT retired"
            " ORDER BY boards.id DESC LIMIT ?",
            (platform, limit),
        )
        return [_board_in(row) for row in rows]

    async def of_last_solo_game(self, player_id: int, place_id: int, thread: str) -> Board | None:
        """Among the channel's last 100 boards, the player's latest finished computer game's."""
        row = await self._one(
            f"""{_SELECT}
            WHERE boards.id IN (SELECT id FROM boards WHERE place_id = ? ORDER BY id DESC LIMIT 100)
              AND thread = ? AND message NOT NULL AND NOT retired AND phase = 'finished'
              AND (SELECT total(+player_id = ? OR level NOT NULL) FROM seats
                   WHERE game_id = games.id) = 2
              AND unrated = 'computer' AND NOT vote_time
            ORDER BY ended_at DESC LIMIT 1""",
            (place_id, thread, player_id),
        )
        return _board_in(row) if row else None

    async def add(
        self,
        game_id: int,
        revision: int,
        place_id: int,
        thread: str,
        now: float,
        *,
        wants_thread: bool = False,
        mentions: Iterable[tuple[str, str]] = (),
    ) -> None:
        row = {"game_id": game_id, "place_id": place_id, "thread": thread, "shown": revision}
        calls = " ".join(map(":".join, mentions))
        await self._insert(
            "boards",
            row
            | {"due_at": now, "wants_thread": wants_thread, "mentions": calls, "salt": new_salt()},
        )

    async def identify(self, board_id: int, message: str, now: float) -> None:
        await self._update("boards", board_id, {"message": message, "due_at": now})

    async def do_without_thread(self, board_id: int, message: str) -> None:
        await self._update("boards", board_id, {"message": message, "wants_thread": False})

    async def remove(self, board_id: int) -> None:
        await self._run("DELETE FROM boards WHERE id = ?", (board_id,))

    async def outdate(self, game_id: int, now: float) -> None:
        """Make a game's boards due. One that is waiting out a rate limit keeps its time."""
        await self._run(
            "UPDATE boards SET due_at = ? WHERE game_id = ? AND due_at IS NULL AND NOT retired",
            (now, game_id),
        )

    async def redraw(self, game_id: int, now: float, *, given_up_too: bool = True) -> None:
        """Make a game's boards due though its revision is the same, as for a new language."""
        await self._run(
            "UPDATE boards SET shown = min(shown, 0) - 1, due_at = coalesce(due_at, ?)"
            " WHERE game_id = ? AND (? OR obstacle IS NULL OR due_at IS NOT NULL)",
            (now, game_id, given_up_too),
        )

    async def hand_over(self, game_id: int, next_id: int, now: float) -> None:
        """Make a game's boards show the next game instead."""
        await self._run(
            "UPDATE boards SET game_id = :next, due_at = coalesce(due_at, :now)"
            " WHERE game_id = :game",
            {"game": game_id, "next": next_id, "now": now},
        )

    async def retire(self, board_id: int, remove_at: float | None = None) -> None:
        await self._run(
            "UPDATE boards SET retired = 1, due_at = coalesce(?, due_at) WHERE id = ?",
            (remove_at, board_id),
        )

    async def is_in_use(self, place_id: int, message: str) -> bool:
        sql = "SELECT 1 FROM boards WHERE place_id = ? AND message = ? AND NOT retired"
        return bool(await self._one(sql, (place_id, message)))

    async def retire_older_than(self, board: Board, now: float) -> None:
        await self._run(
            "UPDATE boards SET retired = 1, due_at = ?"
            " WHERE game_id = ? AND place_id = ? AND id < ?",
            (now, board.game_id, board.place.id, board.id),
        )

    async def mark_shown(self, board: Board, message: str, revision: int, now: float) -> None:
        """Record what a board shows. It stays due if anything changed meanwhile."""
        await self._run(
            """
            UPDATE boards SET message = :message, shown = :revision, failures = 0, obstacle = NULL,
                due_at = CASE
                    WHEN shown != :was
                    OR :revision < (SELECT revision FROM games WHERE id = game_id)
                    THEN :now END
            WHERE id = :id
            """,
            {
                "id": board.id,
                "was": board.shown,
                "message": message,
                "revision": revision,
                "now": now,
            },
        )

    async def mark_failed(self, board_id: int, obstacle: str, retry_at: float | None) -> None:
        await self._run(
            "UPDATE boards SET failures = failures + 1, obstacle = ?, due_at = ? WHERE id = ?",
            (obstacle, retry_at, board_id),
        )


def _board_in(row: sqlite3.Row) -> Board:
    return Board(
        id=row["id"],
        game_id=row["game_id"],
        place=place_in(row),
        thread=row["thread"],
        message=row["message"],
        shown=row["shown"],
        retired=bool(row["retired"]),
        due_at=row["due_at"],
        failures=row["failures"],
        obstacle=row["obstacle"],
        wants_thread=bool(row["wants_thread"]),
        mentions=tuple(each.partition(":")[::2] for each in row["mentions"].split()),
        reply_only=bool(row["reply_only"]),
        salt=row["salt"],
    )
