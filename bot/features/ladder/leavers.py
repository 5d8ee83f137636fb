"""Asks a platform who has left a server, since it sends no word of that by itself."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from bot.chat.call import Call
from bot.chat.platform import Outlet, RosterOutlet
from bot.features.ladder.service.leaderboard import LadderPage, Leaderboard
from bot.features.ladder.service.seasons import SeasonPage
from bot.service.people import Venue
from bot.service.service import Service
from storage.records import Place, Player

T = TypeVar("T")

MOST_ROLL_CALLS = 2
"""Those who move up in place of leavers may have left too."""

Page = TypeVar("Page", LadderPage, SeasonPage)


async def without_leavers(
    service: Service,
    outlet: Outlet | None,
    place: Place,
    read: Callable[[], Awaitable[T]],
    named: Callable[[T], Iterable[Player]],
) -> T:
    """What `read` gives, once any of the people named in it who have left are struck off."""
    found, asked = await read(), set[str]()
    for _ in range(MOST_ROLL_CALLS):
        listed = {player.user: player for player in named(found) if player.user not in asked}
        if not (listed and isinstance(outlet, RosterOutlet)):
            break
        if not (gone := await outlet.have_left(Venue.at(place), [*listed])):
            break
        await service.use(Leaderboard).note_left(place, (listed[user] for user in gone))
        asked, found = asked | listed.keys(), await read()
    return found


async def page_without_leavers(call: Call, read: Callable[[], Awaitable[Page]]) -> Page:
    def others(page: Page) -> list[Player]:
        return [row.player for row in page.rows if row.player.id != call.visitor.player.id]

    outlet = None if call.request.reply_only else call.outlet
    return await without_leavers(call.service, outlet, call.visitor.place, read, others)
