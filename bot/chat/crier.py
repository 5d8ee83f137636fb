"""Posts the daily puzzle in a channel that has asked for it."""

import logging

from bot.chat.language import channel_language, speaking
from bot.chat.platform import Outlet, Undeliverable
from bot.chat.screen import styled
from bot.chat.screens.puzzle import puzzle
from bot.games.catalogue import VARIANTS
from bot.service.boards import Obstacle
from bot.service.people import Venue
from bot.service.service import Service
from storage.records import Place

log = logging.getLogger(__name__)

PLACES_A_ROUND = 10


async def post_puzzles(service: Service, platform: str, outlet: Outlet) -> None:
    """Raises if the platform is busy, so that the errand rests before it is tried again."""
    busy: Undeliverable | None = None
    for place in await service.puzzles.places_waiting(platform, PLACES_A_ROUND):
        busy = await _post(service, outlet, place) or busy
    if busy:
        raise busy


async def _post(service: Service, outlet: Outlet, place: Place) -> Undeliverable | None:
    assert place.settings.daily_puzzle is not None
    daily = await service.puzzles.todays(VARIANTS[place.settings.daily_puzzle])
    with speaking(channel_language(place)):
        screen = styled(puzzle(daily, public=True), place)
    try:
        await outlet.post(Venue.at(place), screen, f"puzzle-{place.id}-{daily.day}")
    except Undeliverable as failure:
        if failure.obstacle is Obstacle.BUSY:
            return failure
        log.warning("Could not post the puzzle in place %d: %s", place.id, failure.obstacle)
    await service.puzzles.posted(place, daily.day)
    return None
