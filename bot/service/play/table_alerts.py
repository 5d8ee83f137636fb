"""Tells people who have asked for it that a table has opened in a channel."""

from contextlib import suppress

from bot.service.clocks import HOUR
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import DamagedGame, NoSuchGame
from bot.service.repository import GameRepository, Transaction
from storage.records import Board, Phase
from storage.table_alerts import Alert

AT_MOST_EVERY = HOUR


async def announce(tx: Transaction, table: Game, host: Visitor) -> None:
    """Make the alerts due. A thread may be private, so a table in one has none."""
    if not host.thread:
        lately = tx.now - AT_MOST_EVERY
        await tx.storage.table_alerts.announce(host.place.id, table.id, host.player.id, lately)


class TableAlerts:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def is_on(self, visitor: Visitor) -> bool:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.table_alerts.is_on(visitor.place.id, visitor.player.id)

    async def turn_on(self, visitor: Visitor) -> None:
        async with self._games.writing() as tx:
            await tx.storage.table_alerts.turn_on(visitor.place.id, visitor.player.id)

    async def turn_off(self, visitor: Visitor, place_id: int) -> None:
        async with self._games.writing() as tx:
            await tx.storage.table_alerts.turn_off(place_id, visitor.player.id)

    async def due(self, platform: str, limit: int) -> list[Alert]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.table_alerts.due(platform, limit)

    async def board_to_join(self, alert: Alert) -> Board | None:
        """The table's board, if it is still open and the person may play there."""
        async with self._games.reading() as tx:
            with suppress(NoSuchGame, DamagedGame):
                table = await tx.game(alert.game_id)
                is_banned = await tx.storage.bans.on(alert.player.id, alert.place)
                if table.phase is Phase.OPEN and not is_banned:
                    return await tx.board(table, alert.place)
        return None

    async def settle(self, alert: Alert, *, was_sent: bool) -> None:
        async with self._games.writing() as tx:
            await tx.storage.table_alerts.settle(alert, tx.now if was_sent else None)
