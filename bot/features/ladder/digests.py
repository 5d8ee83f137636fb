"""Closes a week or a month, and posts its digest in a channel that has asked for it."""

from collections.abc import AsyncIterator
from functools import partial
from zlib import crc32

from bot.chat import screen
from bot.chat.delivery.outbox import Subject
from bot.chat.delivery.scheduler import LOOKED_AT, Items, Scheduler
from bot.chat.games.catalogue import ladder_title
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen, Tone
from bot.chat.text import Piece, Text, bold, joined, say
from bot.features.ladder import actions
from bot.features.ladder.leavers import without_leavers
from bot.features.ladder.seasons import crowned, season_name
from bot.features.ladder.service.seasons import Digest, Seasons
from bot.features.play.actions import to_new_game
from bot.games.catalogue import VARIANTS
from bot.language import _, channel_language, plural, speaking
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.seasons import SeasonRecord

SOLVERS_NAMED = 5


class SeasonDigest(Subject[Digest]):
    def __init__(self, scheduler: Scheduler, season: SeasonRecord) -> None:
        self.key = ("digest", season.place.id, season.period, season.first_day)
        self.platform = season.place.platform
        self._seasons, self._outbox, self._season = (
            scheduler.service.use(Seasons),
            scheduler.outbox,
            season,
        )

    async def pending(self) -> AsyncIterator[Digest]:
        if found := await self._seasons.digest(self._season):
            yield found

    async def write(self, found: Digest) -> None:
        season, place = self._season, self._season.place
        if not found.games:
            await self._seasons.posted(season)
            return
        with speaking(channel_language(place)):
            screen = _digest_screen(found, place.settings.default_game)
        key = f"{season.period}-{crc32(place.channel.encode()):x}-{season.first_day}"
        await self._outbox.post(
            Venue.at(place), screen, key, lambda _: self._seasons.posted(season)
        )

    async def failed(self, found: Digest, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure  # no retry time is stored, so the task's own backoff serves
        await self._seasons.posted(self._season)


async def ended_seasons(scheduler: Scheduler) -> Items:
    return {
        ("season", each.place.id, each.period, each.first_day): partial(_close, scheduler, each)
        for each in await scheduler.service.use(Seasons).ended(LOOKED_AT)
    }


async def _close(scheduler: Scheduler, season: SeasonRecord) -> None:
    seasons, outlet = scheduler.service.use(Seasons), scheduler.outlets.get(season.place.platform)
    contenders = partial(seasons.contenders, season)
    await without_leavers(scheduler.service, outlet, season.place, contenders, list)
    await seasons.close(season)


async def due_digests(scheduler: Scheduler, platform: str) -> Items:
    due = await scheduler.service.use(Seasons).to_post(platform, LOOKED_AT)
    return scheduler.deliveries(SeasonDigest(scheduler, season) for season in due)


def _digest_screen(found: Digest, default_game: str) -> Screen:
    """The digest of a week or month: champions, feats and puzzle solvers. It mentions nobody."""
    season = found.season
    ladder = VARIANTS[default_game].game
    return screen.page(
        _("Mancala, {season}", season=season_name(season.period, season.first_day)),
        plural("{count} game was played.", "{count} games were played.", found.games),
        *crowned(found.champions),
        *_feats(found),
        _solvers(found),
        rows=[
            (
                to_new_game(Tone.PLAIN),
                actions.SEASON.button(_("Leaderboard"), ladder, season.period, "no", 1),
            )
        ],
    )


def _feats(found: Digest) -> list[Text]:
    feats = []
    if climb := found.climb:
        feats.append(
            say(
                "📈 Biggest climber: {name}, up {points} at {game}",
                name=bold(climb.player.name),
                points=round(climb.points),
                game=ladder_title(climb.ladder),
            )
        )
    if upset := found.upset:
        feats.append(
            say(
                "⚡ Best upset: {name} beat {loser} at {game}",
                name=bold(upset.player.name),
                loser=bold(found.upset_victim.name) if found.upset_victim else _("someone"),
                game=ladder_title(upset.ladder),
            )
        )
    return feats


def _solvers(found: Digest) -> Text | None:
    named: list[Piece] = [
        joined(" ", [bold(player.name), f"({count})"])
        for player, count in found.solvers[:SOLVERS_NAMED]
    ]
    if more := len(found.solvers[SOLVERS_NAMED:]):
        named.append(plural("and {count} more", "and {count} more", more))
    return say("🧩 Puzzle solvers: {names}", names=joined(_(", "), named)) if named else None
