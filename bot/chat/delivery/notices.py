"""Sends a notice that is due: by direct message, or by bringing the board down with a mention."""

from collections.abc import AsyncIterator, Awaitable, Callable

from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.platform import DirectOutlet, Undeliverable
from bot.language import private_language, speaking
from bot.service.delivery.boards import Obstacle
from bot.service.delivery.notices import DueNotice
from bot.service.people import Venue
from bot.service.service import Service
from storage.errors import StorageError
from storage.records import Place

Show = Callable[[int, Place], Awaitable[None]]
"""Updates a game's boards in one place."""


class PlayerNotice(Subject[DueNotice]):
    def __init__(
        self,
        service: Service,
        outbox: Outbox,
        screens: GameScreens,
        notice_id: int,
        platform: str,
        show: Show,
    ) -> None:
        self.key, self.platform = ("notice", notice_id), platform
        self._service, self._notices, self._outbox = service, service.notices, outbox
        self._screens, self._id, self._show = screens, notice_id, show

    async def pending(self) -> AsyncIterator[DueNotice]:
        if due := await self._notices.get(self._id):
            yield due

    async def write(self, due: DueNotice) -> None:
        outlet = self._outbox.outlets.get(due.game.seat(due.side).place.platform)
        if not due.is_wanted:
            await self._notices.done(due.notice)
        elif due.is_direct and isinstance(outlet, DirectOutlet):
            await self._send_directly(due)
        else:
            await self._use_the_board(due)

    async def _send_directly(self, due: DueNotice) -> None:
        player, place = due.game.player(due.side), due.game.seat(due.side).place
        with speaking(private_language(player, None, place)):
            screen = self._screens.notice(due, self._service.clock())
        venue, key = Venue.at(place), f"notice-{self._id}{due.notice.salt}"
        try:
            await self._outbox.post(
                venue, screen, key, lambda _: self._notices.done(due.notice), to=player.user
            )
        except (Undeliverable, StorageError):
            raise
        except Exception:  # it may have been sent, so the attempts must be counted
            await self._notices.retry(due.notice, 0.0)
            raise

    async def failed(self, due: DueNotice, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY and not due.is_last_attempt:
            await self._notices.retry(due.notice, failure.retry_after)
        else:
            await self._use_the_board(due)

    async def _use_the_board(self, due: DueNotice) -> None:
        if due.game.reply_only:
            await self._notices.done(due.notice)
            return
        await self._notices.move_to_board(due)
        await self._show(due.game.id, due.game.seat(due.side).place)
