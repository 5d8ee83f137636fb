"""Runs tournaments as their channels see them: cards, results, and each round's boards."""

import asyncio
import logging
from collections.abc import AsyncIterator, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat.answers import Changed
from bot.chat.call import Call
from bot.chat.delivery.outbox import Subject
from bot.chat.delivery.scheduler import LOOKED_AT, Items, Scheduler
from bot.chat.delivery.tasks import Work, wait_for_all
from bot.chat.platform import LocalOutlet, Outlet, Undeliverable
from bot.chat.refusals import explain_obstacle
from bot.chat.screen import Screen
from bot.chat.text import MessageLink, lines, say
from bot.features.tournaments.card import post_screen, stub, thread_title
from bot.features.tournaments.service.cards import Cards
from bot.features.tournaments.service.reports import Report
from bot.features.tournaments.service.rounds import Rounds
from bot.features.tournaments.service.seating import Seating
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from bot.service.people import Venue
from storage.errors import StorageError
from storage.records import Place
from storage.tournament_posts import Post
from storage.tournaments import Tournament

log = logging.getLogger(__name__)

BETWEEN_BOARDS = 1.5
"""Seconds, in one channel. Each is posted and then edited, and Slack allows 50 edits a minute."""


class TournamentPosts(Subject[tuple[Post, Report]]):
    def __init__(self, scheduler: Scheduler, tournament_id: int, platform: str) -> None:
        self.key, self.platform = ("card", tournament_id), platform
        self._cards, self._outbox, self._id = (
            scheduler.service.use(Cards),
            scheduler.outbox,
            tournament_id,
        )

    async def pending(self) -> AsyncIterator[tuple[Post, Report]]:
        """Yield each due post at most once, so that a busy card is edited at most once a pass."""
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
        """The line that replaces an old card, linking to the newer one if there is one."""
        card, left = await self._cards.card_of(tournament.id), stub(tournament)
        if card is None or card.retired or card.message is None:
            return left
        venue = Venue.at(tournament.place, tournament.thread)
        return Screen(lines(MessageLink(str(left.text), venue, card.message)))

    async def failed(self, item: tuple[Post, Report], failure: Undeliverable) -> None:
        await self._cards.failed(item[0], failure.obstacle, failure.retry_after)


def card_changed(
    call: Call, tournament_id: int, follow_up: Screen | None = None, ended: Iterable[Game] = ()
) -> Changed:
    """Answer by updating the tournament's card, and the boards of any games that have ended."""
    posts = TournamentPosts(call.scheduler, tournament_id, call.visitor.place.platform)
    showing = call.scheduler.deliver(posts)
    return Changed(tuple(ended), about_a_board=False, follow_up=follow_up, showing=showing)


async def first_card(call: Call, tournament_id: int, follow_up: Screen | None = None) -> Changed:
    """Answer by posting a new tournament's card, and say so if that fails."""
    changed = card_changed(call, tournament_id, follow_up)
    await wait_for_all([changed.showing])
    with suppress(StorageError):  # the tournament is saved, so this is no failure to save it
        card = await call.use(Cards).card_of(tournament_id)
        if card and card.obstacle:
            saved = say("That is saved, and its card will be posted shortly.")
            why = saved if card.due_at else explain_obstacle(Obstacle(card.obstacle))
            told = replace(follow_up, text=lines(why, follow_up.text)) if follow_up else Screen(why)
            return replace(changed, follow_up=told)
    return changed


async def due_cards(scheduler: Scheduler, platform: str) -> Items:
    due = await scheduler.service.use(Cards).due(platform, LOOKED_AT)
    return scheduler.deliveries(TournamentPosts(scheduler, each, platform) for each in due)


async def due_rounds(scheduler: Scheduler, platform: str) -> Items:
    """The tournaments that have a step to take or a board to post."""
    service, items = scheduler.service, dict[Hashable, Work]()
    if scheduler.is_online(platform):
        for each in await service.use(Rounds).due(platform):
            items["tournament", each.id] = partial(_advance, scheduler, each.id, each.place)
        for each in await service.use(Seating).waiting(platform):
            items["seating", each.place.id] = partial(_seat, scheduler, each.place)
    return items


async def _advance(scheduler: Scheduler, tournament_id: int, place: Place) -> None:
    await scheduler.service.use(Rounds).advance(tournament_id)
    await wait_for_all(
        [scheduler.deliver(TournamentPosts(scheduler, tournament_id, place.platform))]
    )
    if isinstance(scheduler.outlets.get(place.platform), LocalOutlet):
        seating = scheduler.tasks.start(("seating", place.id), partial(_seat, scheduler, place))
        await wait_for_all([seating])


async def _seat(scheduler: Scheduler, place: Place) -> None:
    """Post the channel's next board, or all of them if the platform has no rate limits."""
    seating, outlet = scheduler.service.use(Seating), scheduler.outlets[place.platform]
    if place.id in seating.resting:
        return
    while waiting := [t for t in await seating.waiting(place.platform) if t.place.id == place.id]:
        tournament = min(waiting, key=lambda each: each.clock)
        if tournament.board_thread is None:
            card = await scheduler.service.use(Cards).card_of(tournament.id)
            if card and card.message is None and card.due_at is not None:
                return  # its post is being retried, and the thread must hang from it
            try:
                thread = await _open_thread(outlet, tournament, card)
            except Undeliverable as failure:
                log.warning("Could not open a tournament's thread: %s", failure.obstacle)
                await asyncio.sleep(failure.retry_after)
                return
            await seating.note_thread(tournament.id, thread)
        if not isinstance(outlet, LocalOutlet):
            seating.resting.start(place.id, BETWEEN_BOARDS)
        if game := await seating.seat_next(tournament.id):
            await scheduler.show(game.id, place)
        if not isinstance(outlet, LocalOutlet):
            return


async def _open_thread(outlet: Outlet, tournament: Tournament, card: Post | None) -> str:
    """Open a thread for the tournament's boards, or else return the card's own thread."""
    if tournament.thread or card is None or card.message is None:
        return tournament.thread
    try:
        venue = Venue.at(tournament.place)
        return await outlet.open_thread(venue, card.message, thread_title(tournament))
    except Undeliverable as failure:
        if failure.obstacle is Obstacle.BUSY:
            raise
        return tournament.thread
