"""Posts the daily puzzle in a channel that has asked for it."""

from collections.abc import AsyncIterator
from zlib import crc32

from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.language import channel_language, speaking
from bot.chat.platform import Undeliverable
from bot.chat.screen import styled
from bot.chat.screens.study.puzzle import puzzle
from bot.games.catalogue import VARIANTS
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from bot.service.service import Service
from bot.service.study.puzzles import Daily
from storage.records import Place


class DailyPuzzle(Subject[Daily]):
    def __init__(self, service: Service, outbox: Outbox, place: Place) -> None:
        self.key, self.platform = ("puzzle", place.id), place.platform
        self._puzzles, self._outbox, self._place = service.puzzles, outbox, place

    async def pending(self) -> AsyncIterator[Daily]:
        settings = self._place.settings
        assert settings.daily_puzzle is not None
        daily = await self._puzzles.todays(VARIANTS[settings.daily_puzzle], settings.zone)
        if not await self._puzzles.was_posted(self._place, daily.day):
            yield daily

    async def write(self, daily: Daily) -> None:
        place = self._place
        with speaking(channel_language(place)):
            screen = styled(puzzle(daily, public=True), place)
        venue, key = Venue.at(place), f"puzzle-{crc32(place.channel.encode()):x}-{daily.day}"
        await self._outbox.post(
            venue, screen, key, lambda _: self._puzzles.posted(place, daily.day)
        )

    async def failed(self, daily: Daily, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure  # no retry time is stored, so the task's own backoff serves
        await self._puzzles.posted(self._place, daily.day)
