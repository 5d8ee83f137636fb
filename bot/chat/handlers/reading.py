"""Looking things up: leaderboards, stats and rules."""

from bot.chat.call import Answer, Call, Shared
from bot.chat.platform import Account, Kind
from bot.chat.screen import Screen
from bot.chat.screens import guide
from bot.chat.screens import leaderboard as ladder_screens
from bot.chat.screens import stats as stats_screens
from bot.chat.text import say
from bot.games.catalogue import DEFAULT
from bot.games.position import Variant


async def leaderboard(
    call: Call, game: Variant = DEFAULT, scope: bool = False, page: int = 1
) -> Answer:
    found = await call.service.leaderboard.page(call.visitor, game.game, page, server=scope)
    return ladder_screens.leaderboard(game.game, found, server=scope)


async def share_leaderboard(call: Call, game: Variant, server: bool, page: int) -> Answer:
    found = await call.service.leaderboard.page(call.visitor, game.game, page, server=server)
    return Shared(Screen(ladder_screens.table(game.game, found, server=server)))


async def stats(call: Call, user: Account | None = None) -> Answer:
    if user and user.kind is not Kind.PERSON:
        return Screen(say("Bots have no stats. Your own show how you fare against the computer."))
    player = await call.meet(user) if user else call.visitor.player
    return stats_screens.stats(player, await call.service.stats.careers(call.visitor, player))


async def rules(call: Call, game: Variant = DEFAULT, page: int = 1) -> Answer:
    return guide.rules(game, page)


async def menu(call: Call, game: Variant) -> Answer:
    return guide.menu(game)
