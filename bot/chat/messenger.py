"""Sends the mentions that are due."""

import logging
from collections.abc import Mapping

from bot.chat.language import channel_language, speaking
from bot.chat.platform import Outlet, Undeliverable
from bot.chat.screens.notice import notice
from bot.service.boards import Obstacle
from bot.service.people import Venue
from bot.service.service import Service

log = logging.getLogger(__name__)


async def send_notice(service: Service, outlets: Mapping[str, Outlet], notice_id: int) -> None:
    due = await service.notices.get(notice_id)
    if due is None:
        return
    place = due.game.seat(due.side).place
    try:
        if due.is_wanted:
            with speaking(channel_language(place)):
                screen = notice(due)
            venue = Venue.at(place, due.board.thread if due.board else "")
            await outlets[place.platform].post(venue, screen, f"notice-{notice_id}")
    except Undeliverable as failure:
        log.warning("Could not send a notice for game %d: %s", due.game.id, failure.obstacle)
        if failure.obstacle is Obstacle.BUSY:
            await service.notices.retry(due.notice, failure.retry_after)
            return
    except Exception:
        await service.notices.retry(due.notice, 0.0)
        raise
    await service.notices.done(due.notice)
