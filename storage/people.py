"""Servers, their channels, and the people in them."""

import sqlite3
from dataclasses import asdict

from storage.queries import Queries
from storage.records import ChannelSettings, Place, Player, Preferences

WHOLE_SERVER = ""
WITHIN = f"""(
    SELECT inside.id FROM places AS scope JOIN places AS inside USING (server_id)
    WHERE scope.id = :place AND scope.channel IN ('{WHOLE_SERVER}', inside.channel)
)"""
"""The channel `:place`, or if that is a whole server, every place in it."""

PLACE_COLUMNS = """
    places.id AS place_id, places.server_id, servers.platform, servers.key, channel, locale,
    removed_at, language, pictures, default_game, default_clock, threads, links, daily_puzzle,
    table_wait, fair, zone, places.digest, anyone_organises, animated
"""
PLAYER_COLUMNS = """
    user, name, own_language, notices, challenges, direct_notices, last_choices, welcomed
"""


def place_in(row: sqlite3.Row) -> Place:
    settings = ChannelSettings(
        language=row["language"],
        pictures=bool(row["pictures"]),
        default_game=row["default_game"],
        default_clock=row["default_clock"],
        threads=bool(row["threads"]),
        links=bool(row["links"]),
        daily_puzzle=row["daily_puzzle"],
        table_wait=row["table_wait"],
        fair=bool(row["fair"]),
        zone=row["zone"],
        digest=row["digest"],
        anyone_organises=bool(row["anyone_organises"]),
        animated=bool(row["animated"]),
    )
    address = (row["place_id"], row["server_id"], row["platform"], row["key"], row["channel"])
    return Place(*address, settings, row["locale"], row["removed_at"] is not None)


def player_in(row: sqlite3.Row) -> Player:
    preferences = Preferences(
        own_language=row["own_language"],
        notices=bool(row["notices"]),
        challenges=bool(row["challenges"]),
        direct_notices=bool(row["direct_notices"]),
        last_choices=row["last_choices"],
        welcomed=bool(row["welcomed"]),
    )
    return Player(row["player_id"], row["user"], row["name"], preferences)


class Places(Queries):
    async def find(self, platform: str, server: str, channel: str) -> Place | None:
        row = await self._one(
            f"SELECT {PLACE_COLUMNS} FROM places JOIN servers ON servers.id = server_id"
            " WHERE platform = ? AND key = ? AND channel = ?",
            (platform, server, channel),
        )
        return place_in(row) if row else None

    async def add(self, platform: str, server: str, channel: str, locale: str | None) -> Place:
        """Add the place and its server if need be, and note that the bot is in use there."""
        await self._insert("servers", {"platform": platform, "key": server}, "INSERT OR IGNORE")
        await self._run(
            "UPDATE servers SET removed_at = NULL, locale = coalesce(?, locale)"
            " WHERE platform = ? AND key = ?",
            (locale, platform, server),
        )
        for name in (WHOLE_SERVER, channel):
            await self._run(
                "INSERT OR IGNORE INTO places (server_id, channel)"
                " SELECT id, ? FROM servers WHERE platform = ? AND key = ?",
                (name, platform, server),
            )
        place = await self.find(platform, server, channel)
        assert place is not None
        return place

    async def get(self, place_id: int) -> Place:
        [row] = await self._run(
            f"SELECT {PLACE_COLUMNS} FROM places JOIN servers ON servers.id = server_id"
            " WHERE places.id = ?",
            (place_id,),
        )
        return place_in(row)

    async def whole_server(self, place: Place) -> Place:
        whole = await self.find(place.platform, place.server, WHOLE_SERVER)
        assert whole is not None
        return whole

    async def save_settings(self, place: Place, settings: ChannelSettings) -> None:
        await self._update("places", place.id, asdict(settings))

    async def servers(self, platform: str) -> dict[str, bool]:
        """Each server's key, and whether the bot is still in it."""
        rows = await self._run(
            "SELECT key, removed_at IS NULL FROM servers WHERE platform = ?", (platform,)
        )
        return {key: bool(present) for key, present in rows}

    async def is_reply_only(self, platform: str, server: str) -> bool:
        """Whether the server's newest game can be shown only in replies."""
        found = await self._column(
            """
            SELECT reply_only FROM games WHERE id = (
                SELECT max(game_id) FROM servers JOIN places ON server_id = servers.id
                JOIN seats ON place_id = places.id WHERE platform = ? AND key = ?
            )
            """,
            (platform, server),
        )
        return any(found)

    async def mark_greeted(self, place: Place) -> bool:
        """Returns False if the place's server had been greeted already."""
        sql = "UPDATE servers SET greeted = 1 WHERE id = ? AND NOT greeted RETURNING id"
        return bool(await self._run(sql, (place.server_id,)))

    async def mark_removed(self, platform: str, server: str, at: float | None) -> None:
        await self._run(
            "UPDATE servers SET removed_at = :at"
            " WHERE platform = :platform AND key = :key AND (removed_at IS NULL OR :at IS NULL)",
            {"platform": platform, "key": server, "at": at},
        )


class Players(Queries):
    async def find(self, place: Place, user: str) -> Player | None:
        row = await self._one(
            f"SELECT player_id, {PLAYER_COLUMNS} FROM players"
            " JOIN members ON player_id = players.id"
            " WHERE platform = ? AND user = ? AND server_id = ?",
            (place.platform, user, place.server_id),
        )
        return player_in(row) if row else None

    async def find_in(
        self, platform: str, server: str, channel: str, user: str
    ) -> tuple[Player, Place] | None:
        """Look up a player and a place at once. None if either is new, or the player has left."""
        row = await self._one(
            f"SELECT player_id, {PLAYER_COLUMNS}, {PLACE_COLUMNS} FROM servers"
            " JOIN places ON places.server_id = servers.id"
            " JOIN players ON players.platform = servers.platform"
            " JOIN members ON player_id = players.id AND members.server_id = servers.id"
            " WHERE servers.platform = ? AND key = ? AND channel = ? AND user = ? AND NOT has_left",
            (platform, server, channel, user),
        )
        return (player_in(row), place_in(row)) if row else None

    async def get(self, place: Place, player_id: int) -> Player | None:
        row = await self._one(
            f"SELECT player_id, {PLAYER_COLUMNS} FROM players"
            " JOIN members ON player_id = players.id WHERE player_id = ? AND server_id = ?",
            (player_id, place.server_id),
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

    async def set_left(self, place: Place, player_id: int, *, has_left: bool) -> None:
        await self._run(
            "UPDATE members SET has_left = ? WHERE player_id = ? AND server_id = ?",
            (has_left, player_id, place.server_id),
        )

    async def save_preferences(self, player: Player, preferences: Preferences) -> None:
        await self._update("players", player.id, asdict(preferences))
