"""Sends a mention that is due."""

from collections.abc import AsyncIterator

from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.language import channel_language, speaking
from bot.chat.platform import Undeliverable
from bot.chat.screens.play.notice import notice
from bot.service.delivery.boards import Obstacle
from bot.service.delivery.notices import DueNotice
from bot.service.people import Venue
from bot.service.service import Service
from storage.errors import StorageError


class PlayerNotice(Subject[DueNotice]):
    def __init__(self, service: Service, outbox: Outbox, notice_id: int, platform: str) -> None:
        self.key, self.platform = ("notice", notice_id), platform
        self._notices, self._outbox, self._id = service.notices, outbox, notice_id

    async def pending(self) -> AsyncIterator[DueNotice]:
        if due := await self._notices.get(self._id):
            yield due

    async def write(self, due: DueNotice) -> None:
        if not due.is_wanted:
            await self._notices.done(due.notice)
            return
        place = due.game.seat(due.side).place
        with speaking(channel_language(place)):
            screen = notice(due)
        venue = Venue.at(place, due.board.thread if due.board else "")
        key = f"notice-{self._id}"
        try:
            await self._outbox.post(venue, screen, key, lambda _: self._notices.done(due.notice))
        except (Undeliverable, StorageError):
            raise
        except Exception:  # it may have been sent, so the attempts must be counted
            await self._notices.retry(due.notice, 0.0)
            raise

    async def failed(self, due: DueNotice, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            await self._notices.retry(due.notice, failure.retry_after)
        else:
            await self._notices.done(due.notice)
