"""Ranks a week's or a month's results, and keeps its champions when it ends."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Self

from bot.features.ladder.service.leaderboard import PAGE_SIZE
from bot.games.catalogue import GAMES
from bot.service.calendar import date_of, day_at, day_of, start_of
from bot.service.clocks import DAY
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.repository import Listener, Transaction
from bot.service.service import Service
from storage.records import Phase, Place, Player
from storage.seasons import Feat, SeasonRecord, SeasonScore, Span, Title

LATEST_DIGEST = 3 * DAY
"""How long after a season ends its digest is still worth posting, as after an outage."""
MOST_CHAMPIONS = 10
"""The most players who can share one title."""
PAST_CHAMPIONS = 15


class Period(StrEnum):
    """The values are stored, so they never change."""

    WEEK = "week"
    MONTH = "month"


@dataclass(frozen=True, slots=True)
class Season:
    """A week from Monday, or a month."""

    period: Period
    first_day: int
    zone: str

    @classmethod
    def at(cls, moment: float, period: Period, zone: str) -> Self:
        day = day_at(moment, zone)
        since = date_of(day).weekday() if period is Period.WEEK else date_of(day).day - 1
        return cls(period, day - since, zone)

    @classmethod
    def of(cls, record: SeasonRecord) -> Self:
        return cls(Period(record.period), record.first_day, record.place.settings.zone)

    def record(self, place: Place) -> SeasonRecord:
        return SeasonRecord(place, self.period, self.first_day)

    @property
    def days(self) -> range:
        if self.period is Period.WEEK:
            return range(self.first_day, self.first_day + 7)
        return range(self.first_day, day_of(date_of(self.first_day + 31).replace(day=1)))

    @property
    def span(self) -> Span:
        return start_of(self.days.start, self.zone), start_of(self.days.stop, self.zone)


@dataclass(frozen=True, slots=True)
class SeasonPage:
    ladder: str
    server: bool
    season: Season
    rows: tuple[SeasonScore, ...]
    own: SeasonScore | None
    number: int
    pages: int


@dataclass(frozen=True, slots=True)
class Digest:
    season: Season
    games: int
    champions: list[Title]
    climb: Feat | None
    upset: Feat | None
    upset_victim: Player | None
    solvers: list[tuple[Player, int]]


class Seasons:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def page(
        self, asker: Visitor, ladder: str, period: Period, number: int, *, server: bool
    ) -> SeasonPage:
        """A page of the current season's standings, in the asker's channel's time zone."""
        async with self._games.reading() as tx:
            season = Season.at(tx.now, period, asker.place.settings.zone)
            place = await tx.storage.places.whole_server(asker.place) if server else asker.place
            span = await _span(tx, season.record(asker.place))
            while True:
                wanted = range((max(1, number) - 1) * PAGE_SIZE, max(1, number) * PAGE_SIZE)
                rows, own, count = await tx.storage.seasons.scores(
                    place, ladder, span, wanted, asker.player.id
                )
                if number <= (pages := max(1, math.ceil(count / PAGE_SIZE))):
                    break
                number = pages
        return SeasonPage(ladder, server, season, tuple(rows), own, max(1, number), pages)

    async def past_champions(self, asker: Visitor, ladder: str, period: Period) -> list[Title]:
        async with self._games.reading(snapshot=False) as tx:
            seasons = tx.storage.seasons
            return await seasons.past_champions(asker.place, ladder, period, PAST_CHAMPIONS)

    async def titles(self, asker: Visitor, player: Player) -> list[Title]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.seasons.titles_of(asker.place, player.id)

    async def ended(self, limit: int) -> list[SeasonRecord]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.seasons.ended(tx.now, limit)

    async def contenders(self, record: SeasonRecord) -> list[Player]:
        """The players whom a just-ended season's titles and digest would name."""
        async with self._games.reading() as tx:
            span, seasons = await _span(tx, record), tx.storage.seasons
            if tx.now >= span[1] + LATEST_DIGEST or await seasons.champions_of(record):
                return []
            feats = [
                await best(record.place, span) for best in (seasons.best_climb, seasons.best_upset)
            ]
            return [t.player for t in await _titles(tx, record)] + [f.player for f in feats if f]

    async def close(self, record: SeasonRecord) -> None:
        """Store an ended season's champions, and queue its digest if the channel wants one."""
        place = record.place
        # The counting is done on a reader, so that no move waits for it.
        async with self._games.reading() as tx:
            if place.server_id in await tx.storage.moderation.servers_with_work():
                return  # games are being voided, so it must wait
            titles, (_, end) = await _titles(tx, record), await _span(tx, record)
        async with self._games.writing() as tx:
            is_wanted = place.settings.digest == record.period and not place.server_removed
            is_news = tx.now < end + LATEST_DIGEST
            await tx.storage.seasons.close(record, titles, posting=is_wanted and is_news)

    async def to_post(self, platform: str, limit: int) -> list[SeasonRecord]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.seasons.to_post(platform, limit)

    async def digest(self, record: SeasonRecord) -> Digest | None:
        """The season's digest, or None if it isn't waiting to be posted."""
        season, place = Season.of(record), record.place
        async with self._games.reading() as tx:
            seasons = tx.storage.seasons
            if not await seasons.is_to_post(record):
                return None
            upset = await seasons.best_upset(place, span := await _span(tx, record))
            return Digest(
                season,
                await seasons.games_played(place, span),
                await seasons.champions_of(record),
                await seasons.best_climb(place, span),
                upset,
                await tx.storage.players.get(place, upset.opponent_id or 0) if upset else None,
                await seasons.solvers(place, season.days),
            )

    async def posted(self, record: SeasonRecord) -> None:
        async with self._games.writing() as tx:
            await tx.storage.seasons.mark_posted(record)


async def _span(tx: Transaction, record: SeasonRecord) -> Span:
    season, end_of = Season.of(record), tx.storage.seasons.end_of
    start, end = season.span
    before = Season.at(start - 1, season.period, season.zone).record(record.place)
    # A closed season keeps its end if the zone changes, so no game counts in two.
    return await end_of(before) or start, await end_of(record) or end


async def _titles(tx: Transaction, record: SeasonRecord) -> list[Title]:
    """The season's champions in every game. Holders who since left or were banned still count."""
    seasons, span, titles = tx.storage.seasons, await _span(tx, record), list[Title]()
    holders = [title.player.id for title in await seasons.champions_of(record)]
    for ladder in GAMES:
        top, *_ = await seasons.scores(
            record.place, ladder, span, range(MOST_CHAMPIONS), 0, holders
        )
        best = (score for score in top if score.rank == 1 and score.points)
        titles += (Title(record.period, record.first_day, ladder, s.player, s.points) for s in best)
    return titles


class SeasonListener(Listener):
    async def saved(self, tx: Transaction, before: Game, after: Game) -> None:
        """Open a channel's week and month when the first game ends in them."""
        if after.phase is Phase.FINISHED and before.phase is not Phase.FINISHED:
            for place, period in product(after.places, Period):
                season = Season.at(tx.now, period, place.settings.zone)
                await tx.storage.seasons.open(season.record(place), season.span[1])


async def reschedule_seasons(tx: Transaction, place: Place) -> None:
    """Move the ends of the channel's open seasons to fit its new time zone."""
    for record in await tx.storage.seasons.open_in(place):
        await tx.storage.seasons.reschedule(record, Season.of(record).span[1])
