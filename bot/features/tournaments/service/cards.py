"""Keeps track of the messages that show tournaments."""

from dataclasses import replace

from bot.features.tournaments.service.reports import Report, report_on
from bot.retry import Backoff
from bot.service.delivery.boards import FIRST_RETRY, LONGEST_RETRY, MOST_FAILURES, Obstacle
from bot.service.service import Service
from storage.tournament_posts import Post, PostKind
from storage.tournaments import Stage


class Cards:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def due(self, platform: str, limit: int) -> list[int]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.tournament_posts.due(platform, tx.now, limit)

    async def next_due(self, tournament_id: int, tried: set[int]) -> tuple[Post, Report] | None:
        """The next due post and its report. A new one goes first, to save editing the old."""
        async with self._games.reading() as tx:
            posts = await tx.storage.tournament_posts.of(tournament_id)
            due = [p for p in posts if p.id not in tried and p.due_at and p.due_at <= tx.now]
            if not (due and (tournament := await tx.storage.tournaments.get(tournament_id))):
                return None
            return min(due, key=lambda p: p.message is not None), await report_on(tx, tournament)

    async def card_of(self, tournament_id: int) -> Post | None:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.tournament_posts.card_of(tournament_id)

    async def shown(self, post: Post, message: str) -> None:
        async with self._games.writing() as tx:
            posts, is_new = tx.storage.tournament_posts, post.message is None
            # A retried post may return the first attempt's message, so it is then edited too.
            await posts.mark_shown(post, message, tx.now, is_current=not (is_new and post.changes))
            if is_new:
                await posts.retire(post.tournament_id, tx.now, before=post)

    async def removed(self, post: Post) -> None:
        async with self._games.writing() as tx:
            await tx.storage.tournament_posts.remove(post)

    async def failed(self, post: Post, obstacle: Obstacle, wait: float) -> None:
        async with self._games.writing() as tx:
            posts = tx.storage.tournament_posts
            tournament = await tx.storage.tournaments.get(post.tournament_id)
            is_awaited = post.kind == PostKind.RESULT and not (post.message or post.retired)
            if (obstacle is Obstacle.BUSY or is_awaited) and post.failures < MOST_FAILURES:
                pause = Backoff(FIRST_RETRY, LONGEST_RETRY).delay(post.failures, at_least=wait)
                await posts.mark_failed(post, obstacle, tx.now + pause)
            elif post.retired or tournament is None:
                await posts.remove(post)
            elif obstacle is Obstacle.MESSAGE_GONE and post.message:
                await posts.remove(post)
                if tournament.deadline:
                    await posts.add(tournament.id, PostKind.CARD, tx.now)
            else:
                await posts.mark_failed(post, obstacle, retry_at=None)
                is_unseen = post.message is None and not await tx.storage.entries.count(
                    tournament.id
                )
                if is_unseen and tournament.stage is Stage.OPEN:
                    # Nobody can join it, and it would count against the channel's limit.
                    cancelled = replace(tournament, stage=Stage.CANCELLED, deadline=None)
                    await tx.storage.tournaments.save(cancelled)
