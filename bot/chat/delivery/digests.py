"""Posts a week's or a month's digest in a channel that has asked for it."""

from collections.abc import AsyncIterator
from zlib import crc32

from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.platform import Undeliverable
from bot.chat.screens.community.seasons import digest
from bot.language import channel_language, speaking
from bot.service.community.seasons import Digest
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from bot.service.service import Service
from storage.seasons import SeasonRecord


class SeasonDigest(Subject[Digest]):
    def __init__(self, service: Service, outbox: Outbox, season: SeasonRecord) -> None:
        self.key = ("digest", season.place.id, season.period, season.first_day)
        self.platform = season.place.platform
        self._seasons, self._outbox, self._season = service.seasons, outbox, season

    async def pending(self) -> AsyncIterator[Digest]:
        if found := await self._seasons.digest(self._season):
            yield found

    async def write(self, found: Digest) -> None:
        season, place = self._season, self._season.place
        if not found.games:
            await self._seasons.posted(season)
            return
        with speaking(channel_language(place)):
            screen = digest(found, place.settings.default_game)
        key = f"{season.period}-{crc32(place.channel.encode()):x}-{season.first_day}"
        await self._outbox.post(
            Venue.at(place), screen, key, lambda _: self._seasons.posted(season)
        )

    async def failed(self, found: Digest, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure  # no retry time is stored, so the task's own backoff serves
        await self._seasons.posted(self._season)
