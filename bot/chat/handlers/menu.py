"""The menu, the home page, and the list of open tables."""

from bot.chat.call import Answer, Call
from bot.chat.screens import menu as screens
from bot.chat.screens.community.settings import personal
from bot.chat.screens.play import lobby
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.service.people import Visitor
from bot.service.service import Service


async def menu(call: Call, game: Variant | None = None) -> Answer:
    return screens.menu(game or call.default_game, await _agenda(call.service, call.visitor))


async def tables(call: Call) -> Answer:
    return lobby.tables(await call.service.lobby.tables(call.visitor))


async def home_of(service: Service, visitor: Visitor) -> screens.Home:
    agenda, variant = await _agenda(service, visitor), VARIANTS[visitor.place.settings.default_game]
    sections = (
        screens.home_games(variant, agenda),
        screens.home_challenges(agenda),
        screens.home_ratings(variant, await service.stats.careers(visitor, visitor.player)),
        personal(visitor),
    )
    is_new = not visitor.player.preferences.welcomed
    return screens.Home(sections, screens.welcome(variant) if is_new else None)


async def _agenda(service: Service, visitor: Visitor) -> screens.Agenda:
    games = await service.lobby.open_games(visitor)
    return screens.Agenda(visitor, games, await service.blocks.who_declined(visitor))
