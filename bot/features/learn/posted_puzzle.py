"""Posts the daily puzzle in a channel that has asked for it, and keeps its count of solvers."""

from collections.abc import AsyncIterator, Hashable
from dataclasses import replace
from functools import partial
from zlib import crc32

from bot.chat.delivery.outbox import Subject
from bot.chat.delivery.scheduler import LOOKED_AT, Items, Scheduler
from bot.chat.delivery.tasks import Work
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen, styled
from bot.features.learn.daily_puzzle import puzzle_screen
from bot.features.learn.service.puzzles import Daily, Puzzles, Turnout
from bot.games.catalogue import VARIANTS
from bot.language import channel_language, speaking
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.puzzles import PuzzlePost
from storage.records import Place


class DailyPuzzle(Subject[Daily]):
    def __init__(self, scheduler: Scheduler, place: Place) -> None:
        self.key, self.platform = ("puzzle", place.id), place.platform
        self._puzzles, self._outbox, self._place = (
            scheduler.service.use(Puzzles),
            scheduler.outbox,
            place,
        )

    async def pending(self) -> AsyncIterator[Daily]:
        settings = self._place.settings
        assert settings.daily_puzzle is not None
        daily = await self._puzzles.todays(VARIANTS[settings.daily_puzzle], settings.zone)
        if not await self._puzzles.was_posted(self._place, daily.day):
            yield daily

    async def write(self, daily: Daily) -> None:
        place = self._place
        turnout = await self._puzzles.turnout(place, daily)

        async def save(message: str) -> None:
            await self._puzzles.shown(
                place, PuzzlePost(daily.day, daily.variant.id, message, turnout.solvers)
            )

        key = f"puzzle-{crc32(place.channel.encode()):x}-{daily.day}"
        await self._outbox.post(Venue.at(place), _screen(daily, place, turnout), key, save)

    async def failed(self, daily: Daily, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure  # no retry time is stored, so the task's own backoff serves
        await self._puzzles.posted(self._place, daily.day)


class SolverCount(Subject[PuzzlePost]):
    def __init__(self, scheduler: Scheduler, place: Place) -> None:
        self.key, self.platform = ("puzzle", place.id), place.platform
        self._puzzles, self._outbox, self._place = (
            scheduler.service.use(Puzzles),
            scheduler.outbox,
            place,
        )

    async def pending(self) -> AsyncIterator[PuzzlePost]:
        if post := await self._puzzles.stale_post(self._place):
            yield post

    async def write(self, post: PuzzlePost) -> None:
        place = self._place
        daily = await self._puzzles.stored(post.day, VARIANTS[post.game])
        assert daily is not None
        turnout = await self._puzzles.turnout(place, daily)
        screen = _screen(daily, place, turnout)
        try:
            await self._outbox.edit(Venue.at(place), post.message, screen)
        except Undeliverable as failure:
            if failure.obstacle is not Obstacle.MESSAGE_GONE or screen.figure is None:
                raise
            # Slack can't keep an uploaded picture through an edit, and says so in the same way.
            as_text = replace(screen, figure=replace(screen.figure, as_text=True))
            await self._outbox.edit(Venue.at(place), post.message, as_text)
        await self._puzzles.shown(place, replace(post, solvers=turnout.solvers))

    async def failed(self, post: PuzzlePost, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure
        await self._puzzles.forget_post(self._place)


def _screen(daily: Daily, place: Place, turnout: Turnout) -> Screen:
    with speaking(channel_language(place)):
        return styled(puzzle_screen(daily, turnout), place)


async def due_puzzles(scheduler: Scheduler, platform: str) -> Items:
    """The work of posting today's puzzle where it is due, or first making it once for all."""
    puzzles, items = scheduler.service.use(Puzzles), dict[Hashable, Work]()
    wanting: dict[tuple[str, str], list[Place]] = {}
    for place in await puzzles.places_waiting(platform, LOOKED_AT):
        wish = place.settings.daily_puzzle or "", place.settings.zone
        wanting.setdefault(wish, []).append(place)
    for (game, zone), places in wanting.items():
        if await puzzles.is_made(VARIANTS[game], zone):
            items |= scheduler.deliveries(DailyPuzzle(scheduler, place) for place in places)
        else:
            making = partial(puzzles.todays, VARIANTS[game], zone)
            items = {("make", game, puzzles.today(zone)): making, **items}
    return items


async def stale_solver_counts(scheduler: Scheduler, platform: str) -> Items:
    places = await scheduler.service.use(Puzzles).places_with_stale_posts(platform, LOOKED_AT)
    return scheduler.deliveries(SolverCount(scheduler, place) for place in places)
