"""Servers, their channels, and the people in them."""

import sqlite3

from storage.records import Place, Player
from storage.tables import Table

WHOLE_SERVER = ""

PLACE_COLUMNS = "places.id AS place_id, places.server_id, servers.platform, servers.key, channel"


def place_in(row: sqlite3.Row) -> Place:
    return Place(row["place_id"], row["server_id"], row["platform"], row["key"], row["channel"])


def player_in(row: sqlite3.Row) -> Player:
    return Player(row["player_id"], row["user"], row["name"])


class Places(Table):
    async def find(self, platform: str, server: str, channel: str) -> Place | None:
        row = await self._one(
            f"SELECT {PLACE_COLUMNS} FROM places JOIN servers ON servers.id = server_id"
            " WHERE platform = ? AND key = ? AND channel = ?",
            (platform, server, channel),
        )
        return place_in(row) if row else None

    async def add(self, platform: str, server: str, channel: str) -> Place:
        """Add the place and its server, unless they are there already."""
        await self._insert("servers", {"platform": platform, "key": server}, "INSERT OR IGNORE")
        for name in (WHOLE_SERVER, channel):
            await self._run(
                "INSERT OR IGNORE INTO places (server_id, channel)"
                " SELECT id, ? FROM servers WHERE platform = ? AND key = ?",
                (name, platform, server),
            )
        place = await self.find(platform, server, channel)
        assert place is not None
        return place

    async def whole_server(self, place: Place) -> Place:
        whole = await self.find(place.platform, place.server, WHOLE_SERVER)
        assert whole is not None
        return whole


class Players(Table):
    async def find(self, place: Place, user: str) -> Player | None:
        row = await self._one(
            "SELECT player_id, user, name FROM players JOIN members ON player_id = players.id"
            " WHERE platform = ? AND user = ? AND server_id = ?",
            (place.platform, user, place.server_id),
        )
        return player_in(row) if row else None

    async def add(self, place: Place, user: str, name: str) -> Player:
        """Add the player, or change the name that they go by on this server."""
        await self._insert(
            "players", {"platform": place.platform, "user": user}, "INSERT OR IGNORE"
        )
        await self._run(
            "INSERT INTO members (player_id, server_id, name)"
            " SELECT id, ?, ? FROM players WHERE platform = ? AND user = ?"
            " ON CONFLICT (player_id, server_id) DO UPDATE SET name = excluded.name",
            (place.server_id, name, place.platform, user),
        )
        player = await self.find(place, user)
        assert player is not None
        return player
