"""Looking things up: leaderboards, stats, history and rules."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.chat.call import Answer, Call, bots_have_no_record
from bot.chat.delivery.leavers import without_leavers
from bot.chat.handlers.sharing import shared
from bot.chat.platform import Account, Kind
from bot.chat.screens import guide
from bot.chat.screens.community import history as history_screens
from bot.chat.screens.community import leaderboard as ladder_screens
from bot.chat.screens.community import seasons as season_screens
from bot.chat.screens.community import stats as stats_screens
from bot.chat.screens.study.rated_puzzle import rating_lines
from bot.chat.screens.tournaments.playing import trophies
from bot.games.position import Variant
from bot.render.charts.line import MOST_POINTS
from bot.service.calendar import Period
from bot.service.community.leaderboard import LadderPage
from bot.service.community.seasons import SeasonPage
from storage.records import Player

Page = TypeVar("Page", LadderPage, SeasonPage)


async def leaderboard(
    call: Call,
    game: Variant | None = None,
    scope: bool = False,
    all: bool = False,  # noqa: A002
    period: Period | None = None,
) -> Answer:
    if period:
        return await season_page(call, game or call.default_game, period, scope, 1)
    return await ladder_page(call, game or call.default_game, (scope, all), 1)


async def ladder_page(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    read = partial(call.service.leaderboard.page, call.visitor, game.game, page, *view)
    return ladder_screens.leaderboard(await _without_leavers(call, read))


async def share_ladder(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    found = await call.service.leaderboard.page(call.visitor, game.game, page, *view)
    return await shared(call, partial(ladder_screens.standings, found))


async def season_page(call: Call, game: Variant, period: Period, server: bool, page: int) -> Answer:
    read = partial(call.service.seasons.page, call.visitor, game.game, period, page, server=server)
    return season_screens.leaderboard(await _without_leavers(call, read))


async def share_season(
    call: Call, game: Variant, period: Period, server: bool, page: int
) -> Answer:
    found = await call.service.seasons.page(call.visitor, game.game, period, page, server=server)
    return await shared(call, partial(season_screens.standings, found))


async def champions(call: Call, game: Variant, period: Period) -> Answer:
    titles = await call.service.seasons.past_champions(call.visitor, game.game, period)
    return season_screens.champions(game.game, period, titles)


async def _without_leavers(call: Call, read: Callable[[], Awaitable[Page]]) -> Page:
    def others(page: Page) -> list[Player]:
        return [row.player for row in page.rows if row.player.id != call.visitor.player.id]

    outlet = None if call.request.reply_only else call.outlet
    return await without_leavers(call.service, outlet, call.visitor.place, read, others)


async def stats(call: Call, user: Account | None = None) -> Answer:
    return await stats_of(call, (await _subject(call, user)).id)


async def stats_of(call: Call, player_id: int) -> Answer:
    return await _stats(call, player_id, None)


async def career(call: Call, player_id: int, game: Variant) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    careers = await call.service.stats.careers(call.visitor, player)
    found = next((each for each in careers if each.game == game.game), None)
    return stats_screens.career_page(player, found) if found else await stats_of(call, player_id)


async def chart(call: Call, player_id: int, game: Variant) -> Answer:
    return await _stats(call, player_id, game.game)


async def _stats(call: Call, player_id: int, charted: str | None) -> Answer:
    service, asker = call.service, call.visitor
    player = await service.people.member(asker.place, player_id)
    if charted and (found := await service.stats.rating_chart(asker, player, charted, MOST_POINTS)):
        return stats_screens.chart(player, charted, found)
    careers = await service.stats.careers(asker, player)
    streak = await service.puzzles.streak(player, asker.place.settings.zone)
    honours = season_screens.titles_held(await service.seasons.titles(asker, player))
    honours += trophies(await service.reports.trophies(asker, player))
    honours += rating_lines(await service.rated_puzzles.ratings(player))
    return stats_screens.stats(player, careers, None, (), streak, honours)


async def history(call: Call, user: Account | None = None, scope: bool = False) -> Answer:
    return await history_page(call, 0 if scope and not user else (await _subject(call, user)).id, 1)


async def history_page(call: Call, player_id: int, page: int) -> Answer:
    if not player_id:
        return history_screens.of_channel(await call.service.history.of_channel(call.visitor, page))
    player = await call.service.people.member(call.visitor.place, player_id)
    found = await call.service.history.page(call.visitor, player, page)
    return history_screens.listing(player, found)


async def past_game(call: Call, game_id: int, player_id: int, listed: int, page: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return history_screens.past_game(game, call.visitor.place, (player_id, listed), page)


async def _subject(call: Call, user: Account | None) -> Player:
    if user and user.kind is not Kind.PERSON:
        raise bots_have_no_record()
    return await call.meet(user) if user else call.visitor.player


async def rules(call: Call, game: Variant | None = None, page: int = 1) -> Answer:
    return guide.rules(game or call.default_game, page)
