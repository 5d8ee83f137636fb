"""The messages that show tournaments, and which of them are out of date."""

from dataclasses import dataclass
from enum import StrEnum

from storage.keys import new_salt
from storage.queries import Queries


class PostKind(StrEnum):
    CARD = "card"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    tournament_id: int
    kind: str
    salt: str
    message: str | None
    changes: int
    retired: bool
    due_at: float | None
    failures: int
    obstacle: str | None


class TournamentPosts(Queries):
    async def of(self, tournament_id: int) -> list[Post]:
        sql = "SELECT * FROM tournament_posts WHERE tournament_id = ? ORDER BY id"
        return [Post(**dict(row)) for row in await self._run(sql, (tournament_id,))]

    async def card_of(self, tournament_id: int) -> Post | None:
        """A tournament's card: the one that is up, or else the latest."""
        cards = [p for p in await self.of(tournament_id) if p.kind == PostKind.CARD]
        return max(cards, key=lambda p: (bool(p.message and not p.retired), p.id), default=None)

    async def due(self, platform: str, now: float, limit: int) -> list[int]:
        """The tournaments that have a post due."""
        return await self._column(
            """
            SELECT DISTINCT tournament_id FROM tournament_posts
            CROSS JOIN tournaments ON tournaments.id = tournament_id
            CROSS JOIN places ON places.id = place_id CROSS JOIN servers ON servers.id = server_id
            WHERE due_at <= ? AND platform = ? LIMIT ?
            """,
            (now, platform, limit),
        )

    async def add(self, tournament_id: int, kind: PostKind, now: float) -> None:
        row = {"tournament_id": tournament_id, "kind": kind, "salt": new_salt(), "due_at": now}
        await self._insert("tournament_posts", row)

    async def outdate(self, tournament_id: int, due_at: float) -> None:
        await self._run(
            "UPDATE tournament_posts SET changes = changes + 1, due_at = coalesce(due_at, ?)"
            " WHERE tournament_id = ? AND NOT retired",
            (due_at, tournament_id),
        )

    async def mark_shown(self, post: Post, message: str, now: float, *, is_current: bool) -> None:
        """Record what a post shows. It stays due if anything changed meanwhile."""
        await self._run(
            "UPDATE tournament_posts SET message = ?, failures = 0, obstacle = NULL,"
            " due_at = CASE WHEN changes != ? OR retired OR NOT ? THEN ? END WHERE id = ?",
            (message, post.changes, is_current, now, post.id),
        )

    async def retire(self, tournament_id: int, now: float, before: Post | None = None) -> None:
        """Retire a tournament's posts, or only those that a newer one of their kind replaces."""
        await self._run(
            "UPDATE tournament_posts SET retired = 1, due_at = :now"
            " WHERE tournament_id = :id AND (:kind IS NULL OR kind = :kind AND id < :newer)",
            {"now": now, "id": tournament_id, "kind": before and before.kind}
            | {"newer": before and before.id},
        )

    async def mark_failed(self, post: Post, obstacle: str, retry_at: float | None) -> None:
        row = {"failures": post.failures + 1, "obstacle": obstacle, "due_at": retry_at}
        await self._update("tournament_posts", post.id, row)

    async def remove(self, post: Post) -> None:
        await self._run("DELETE FROM tournament_posts WHERE id = ?", (post.id,))
