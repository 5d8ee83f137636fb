"""Asking to be told when a table opens, and the direct message that tells."""

from collections.abc import AsyncIterator

from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.delivery.outbox import Subject
from bot.chat.delivery.scheduler import LOOKED_AT, Items, Scheduler
from bot.chat.navigation import link_to
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import ChannelLink, say
from bot.features.play import actions, lobby
from bot.language import _, private_language, speaking
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from storage.records import Board
from storage.table_alerts import Alert


async def choose(call: Call, is_on: bool) -> Answer:
    alerts, visitor = call.service.table_alerts, call.visitor
    await (alerts.turn_on(visitor) if is_on else alerts.turn_off(visitor, visitor.place.id))
    return await lobby.tables(call)


async def stop(call: Call, place_id: int) -> Answer:
    await call.service.table_alerts.turn_off(call.visitor, place_id)
    return Screen(say("I won't tell you about that channel's tables any more."))


class TableAlert(Subject[Board]):
    def __init__(self, scheduler: Scheduler, alert: Alert) -> None:
        self.key, self.platform = ("alert", alert.place.id, alert.player.id), alert.place.platform
        self._alerts, self._outbox, self._alert = (
            scheduler.service.table_alerts,
            scheduler.outbox,
            alert,
        )

    async def pending(self) -> AsyncIterator[Board]:
        board = await self._alerts.board_to_join(self._alert)
        if board is None:
            await self._alerts.settle(self._alert, was_sent=False)
        elif board.message:  # otherwise the link must wait for it
            yield board

    async def write(self, board: Board) -> None:
        alert, place = self._alert, self._alert.place
        with speaking(private_language(alert.player, None, place)):
            # It names nobody, as the person may no longer be allowed to see that channel.
            link = link_to(board, _("A table"))
            channel = ChannelLink(place.channel, _("a private conversation"))
            text = say("{table} has opened in {place}.", table=link, place=channel)
            stop_button = actions.STOP_ALERTS.button(_("Stop telling me"), place.id)
        await self._outbox.post(
            Venue.at(place),
            Screen(text, rows=((stop_button,),)),
            f"t{alert.game_id:x}-{alert.player.id:x}",
            lambda _message: self._alerts.settle(alert, was_sent=True),
            to=alert.player.user,
        )

    async def failed(self, board: Board, failure: Undeliverable) -> None:
        if failure.obstacle is Obstacle.BUSY:
            raise failure  # no retry time is stored, so the task's own backoff serves
        await self._alerts.settle(self._alert, was_sent=True)


async def due_alerts(scheduler: Scheduler, platform: str) -> Items:
    due = await scheduler.service.table_alerts.due(platform, LOOKED_AT)
    return scheduler.deliveries(TableAlert(scheduler, alert) for alert in due)
