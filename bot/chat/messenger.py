"""Sends the mentions that are due."""

import logging
from collections.abc import Mapping

from bot.chat.language import channel_language, speaking
from bot.chat.platform import Outlet, Undeliverable
from bot.chat.screens.notice import notice
from bot.service.boards import Obstacle
from bot.service.notices import DueNotice
from bot.service.people import Venue
from bot.service.service import Service

log = logging.getLogger(__name__)


class Messenger:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._notices = service.notices
        self._outlets = outlets
        self._unrecorded: set[int] = set()
        """Sent but not yet struck off, so that a full disk doesn't ping someone every minute."""

    async def send(self, notice_id: int) -> None:
        due = await self._notices.get(notice_id)
        if due is None:
            return
        try:
            if due.is_wanted and notice_id not in self._unrecorded:
                await self._post(due)
        except Undeliverable as failure:
            log.warning("Could not send a notice for game %d: %s", due.game.id, failure.obstacle)
            if failure.obstacle is Obstacle.BUSY:
                await self._notices.retry(due.notice, failure.retry_after)
                return
        except Exception:
            await self._notices.retry(due.notice, 0.0)
            raise
        self._unrecorded.add(notice_id)
        await self._notices.done(due.notice)
        self._unrecorded.remove(notice_id)

    async def _post(self, due: DueNotice) -> None:
        place = due.game.seat(due.side).place
        with speaking(channel_language(place)):
            screen = notice(due)
        venue = Venue.at(place, due.board.thread if due.board else "")
        await self._outlets[place.platform].post(venue, screen, f"notice-{due.notice.id}")
