"""Looking things up: leaderboards, stats, history and rules."""

from bot.chat.call import Answer, Call, Shared
from bot.chat.input_errors import BotsHaveNoRecord
from bot.chat.language import language_of, speaking
from bot.chat.platform import Account, Kind
from bot.chat.screens import guide
from bot.chat.screens.community import history as history_screens
from bot.chat.screens.community import leaderboard as ladder_screens
from bot.chat.screens.community import stats as stats_screens
from bot.games.position import Variant
from bot.render.charts.line import MOST_POINTS
from storage.records import Player


async def leaderboard(
    call: Call,
    game: Variant | None = None,
    scope: bool = False,
    all: bool = False,  # noqa: A002
) -> Answer:
    return await ladder_page(call, game or call.default_game, (scope, all), 1)


async def ladder_page(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    return ladder_screens.leaderboard(
        await call.service.leaderboard.page(call.visitor, game.game, page, *view)
    )


async def share_ladder(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    found = await call.service.leaderboard.page(call.visitor, game.game, page, *view)
    place = call.visitor.place
    with speaking(language_of(place.settings.language, call.board_language, place.server_locale)):
        return Shared(ladder_screens.standings(found))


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
    return stats_screens.stats(player, careers, None, (), await service.puzzles.streak(player))


async def history(call: Call, user: Account | None = None) -> Answer:
    return await history_page(call, (await _subject(call, user)).id, 1)


async def history_page(call: Call, player_id: int, page: int) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    found = await call.service.history.page(call.visitor, player, page)
    return history_screens.listing(player, found)


async def past_game(call: Call, game_id: int, player_id: int, listed: int, page: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return history_screens.past_game(game, call.visitor.place, (player_id, listed), page)


async def _subject(call: Call, user: Account | None) -> Player:
    if user and user.kind is not Kind.PERSON:
        raise BotsHaveNoRecord
    return await call.meet(user) if user else call.visitor.player


async def rules(call: Call, game: Variant | None = None, page: int = 1) -> Answer:
    return guide.rules(game or call.default_game, page)
