"""Runs tournaments as their channels see them: cards, results, and each round's boards."""

import asyncio
import logging
from collections.abc import AsyncIterator
from functools import partial

from bot.chat.delivery.notices import Show
from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.delivery.tasks import KeyedTasks
from bot.chat.platform import LocalOutlet, Undeliverable
from bot.chat.screen import Screen
from bot.chat.screens.tournaments.card import post_screen, stub, thread_title
from bot.chat.text import MessageLink, lines
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from bot.service.service import Service
from bot.service.tournaments.reports import Report
from storage.records import Place
from storage.tournament_posts import Post
from storage.tournaments import Tournament

log = logging.getLogger(__name__)

BETWEEN_BOARDS = 1.5
"""Seconds, in one channel. Each is posted and then edited, and Slack allows 50 edits a minute."""


class TournamentPosts(Subject[tuple[Post, Report]]):
    def __init__(self, service: Service, outbox: Outbox, tournament_id: int, platform: str) -> None:
        self.key, self.platform = ("card", tournament_id), platform
        self._cards, self._outbox, self._id = service.cards, outbox, tournament_id

    async def pending(self) -> AsyncIterator[tuple[Post, Report]]:
        """Each at most once, so that a busy card is edited no more often than the rounds come."""
        tried: set[int] = set()
        while due := await self._cards.next_due(self._id, tried):
            tried.add(due[0].id)
            yield due

    async def write(self, item: tuple[Post, Report]) -> None:
        post, report = item
        venue = Venue.at(report.tournament.place, report.tournament.thread)
        if post.retired:
            if post.message:
                await self._outbox.delete(venue, post.message, await self._stub(report.tournament))
            await self._cards.removed(post)
        elif post.message:
            await self._outbox.edit(venue, post.message, post_screen(post, report))
            await self._cards.shown(post, post.message)
        else:
            key, save = f"card-{post.id}{post.salt}", partial(self._cards.shown, post)
            await self._outbox.post(venue, post_screen(post, report), key, save)

    async def _stub(self, tournament: Tournament) -> Screen:
        """One line, which links to the newer card if there is one."""
        card, left = await self._cards.card_of(tournament.id), stub(tournament)
        if card is None or card.retired or card.message is None:
            return left
        venue = Venue.at(tournament.place, tournament.thread)
        return Screen(lines(MessageLink(str(left.text), venue, card.message)))

    async def failed(self, item: tuple[Post, Report], failure: Undeliverable) -> None:
        await self._cards.failed(item[0], failure.obstacle, failure.retry_after)


class TournamentRunner:
    def __init__(self, service: Service, outbox: Outbox, tasks: KeyedTasks, show: Show) -> None:
        self._service, self._outbox, self._tasks, self._show = service, outbox, tasks, show
        self._seated_at: dict[int, float] = {}

    def posts_of(self, tournament_id: int, platform: str) -> TournamentPosts:
        return TournamentPosts(self._service, self._outbox, tournament_id, platform)

    def show(self, tournament_id: int, platform: str) -> asyncio.Task[None]:
        """Update its card now, without waiting for the scheduler."""
        posts = self.posts_of(tournament_id, platform)
        return self._tasks.start(posts.key, partial(self._outbox.deliver, posts))

    async def advance(self, tournament_id: int, place: Place) -> None:
        await self._service.rounds.advance(tournament_id)
        await asyncio.wait([self.show(tournament_id, place.platform)])
        if isinstance(self._outbox.outlets.get(place.platform), LocalOutlet):
            await asyncio.wait(
                [self._tasks.start(("seating", place.id), partial(self.seat, place))]
            )

    async def seat(self, place: Place) -> None:
        """One board at most, unless the platform has no rate limits."""
        seating, now = self._service.seating, self._service.clock()
        is_local = isinstance(self._outbox.outlets[place.platform], LocalOutlet)
        self._seated_at = {
            key: at for key, at in self._seated_at.items() if 0 <= now - at < BETWEEN_BOARDS
        }
        if place.id in self._seated_at:
            return
        while waiting := [
            t for t in await seating.waiting(place.platform) if t.place.id == place.id
        ]:
            tournament = min(waiting, key=lambda each: each.clock)
            if tournament.board_thread is None:
                card = await self._service.cards.card_of(tournament.id)
                if card and card.message is None and card.due_at is not None:
                    return  # its post is being retried, and the thread must hang from it
                try:
                    thread = await self._open_thread(tournament)
                except Undeliverable as failure:
                    log.warning("Could not open a tournament's thread: %s", failure.obstacle)
                    await asyncio.sleep(failure.retry_after)
                    return
                await seating.note_thread(tournament.id, thread)
            if game := await seating.seat_next(tournament.id):
                await self._show(game.id, place)
            if not is_local:
                self._seated_at[place.id] = now
                return

    async def _open_thread(self, tournament: Tournament) -> str:
        """Where no thread can be had, the boards go beside the card."""
        card = await self._service.cards.card_of(tournament.id)
        if tournament.thread or card is None or card.message is None:
            return tournament.thread
        outlet, venue = self._outbox.outlets[tournament.place.platform], Venue.at(tournament.place)
        try:
            return await outlet.open_thread(venue, card.message, thread_title(tournament))
        except Undeliverable as failure:
            if failure.obstacle is Obstacle.BUSY:
                raise
            return tournament.thread
