"""Who has asked to be told when a table opens in a channel."""

from dataclasses import dataclass

from storage.people import PLACE_COLUMNS, PLAYER_COLUMNS, place_in, player_in
from storage.queries import Queries
from storage.records import Place, Player


@dataclass(frozen=True, slots=True)
class Alert:
    """A message that is due."""

    place: Place
    player: Player
    game_id: int


class TableAlerts(Queries):
    async def is_on(self, place_id: int, player_id: int) -> bool:
        sql = "SELECT 1 FROM table_alerts WHERE place_id = ? AND player_id = ? AND is_on"
        return bool(await self._one(sql, (place_id, player_id)))

    async def turn_on(self, place_id: int, player_id: int) -> None:
        key = {"place_id": place_id, "player_id": player_id}
        await self._upsert("table_alerts", key, {"is_on": True})

    async def turn_off(self, place_id: int, player_id: int) -> None:
        await self._run(
            "UPDATE table_alerts SET is_on = 0, due_table = NULL"
            " WHERE place_id = ? AND player_id = ?",
            (place_id, player_id),
        )

    async def announce(self, place_id: int, game_id: int, host_id: int, told_before: float) -> None:
        """Make an alert due for all who weren't told lately, unless a block stands between."""
        await self._run(
            """
            UPDATE table_alerts SET due_table = :game
            WHERE place_id = :place AND is_on AND told_at <= :before AND player_id != :host
              AND player_id NOT IN (SELECT blocked_id FROM blocks WHERE player_id = :host)
              AND player_id NOT IN (SELECT player_id FROM blocks WHERE blocked_id = :host)
            """,
            {"game": game_id, "place": place_id, "host": host_id, "before": told_before},
        )

    async def due(self, platform: str, limit: int) -> list[Alert]:
        rows = await self._run(
            f"""
            SELECT {PLACE_COLUMNS}, {PLAYER_COLUMNS}, alerts.player_id, due_table
            FROM table_alerts AS alerts INDEXED BY table_alerts_due
            CROSS JOIN places ON places.id = place_id
            CROSS JOIN servers ON servers.id = places.server_id
            CROSS JOIN players ON players.id = alerts.player_id
            CROSS JOIN members ON members.player_id = players.id AND members.server_id = servers.id
            WHERE due_table IS NOT NULL AND servers.platform = ? LIMIT ?
            """,
            (platform, limit),
        )
        return [Alert(place_in(row), player_in(row), row["due_table"]) for row in rows]

    async def settle(self, alert: Alert, told_at: float | None) -> None:
        """Record that the alert was sent, or with None that it was dropped."""
        await self._run(
            "UPDATE table_alerts SET due_table = NULL, told_at = coalesce(?, told_at)"
            " WHERE place_id = ? AND player_id = ?",
            (told_at, alert.place.id, alert.player.id),
        )
