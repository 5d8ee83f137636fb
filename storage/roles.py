"""The role that a channel gives its champion, and who has been given it."""

from storage.people import PLACE_COLUMNS, place_in
from storage.queries import Queries
from storage.records import Place

Holder = tuple[str, str]
"""A role and a user, in the platform's own ids."""


class ChampionRoles(Queries):
    async def of(self, place_id: int) -> str | None:
        row = await self._one("SELECT role FROM champion_roles WHERE place_id = ?", (place_id,))
        return str(row[0]) if row else None

    async def is_used_elsewhere(self, place_id: int, role: str) -> bool:
        sql = "SELECT 1 FROM champion_roles WHERE role = ? AND place_id != ?"
        return bool(await self._one(sql, (role, place_id)))

    async def choose(self, place_id: int, role: str | None) -> None:
        await self._run("DELETE FROM champion_roles WHERE place_id = ?", (place_id,))
        if role:
            await self._insert("champion_roles", {"place_id": place_id, "role": role})

    async def places(self) -> list[Place]:
        """The channels that have a role, or one still to take back."""
        rows = await self._run(
            f"SELECT {PLACE_COLUMNS} FROM places CROSS JOIN servers ON servers.id = server_id"
            " WHERE removed_at IS NULL AND places.id IN"
            " (SELECT place_id FROM champion_roles UNION SELECT place_id FROM role_holders)"
        )
        return [place_in(row) for row in rows]

    async def deserving(self, place_id: int, ladder: str) -> set[Holder]:
        """The channel's role, with each champion of the latest week that had any."""
        rows = await self._run(
            """
            SELECT role, user FROM champion_roles JOIN champions USING (place_id)
            JOIN players ON players.id = player_id
            WHERE place_id = ?1 AND period = 'week' AND ladder = ?2 AND first_day = (
                SELECT max(first_day) FROM champions
                WHERE place_id = ?1 AND period = 'week' AND ladder = ?2
            )
            """,
            (place_id, ladder),
        )
        return {(role, user) for role, user in rows}

    async def holders(self, place_id: int) -> set[Holder]:
        sql = "SELECT role, user FROM role_holders WHERE place_id = ?"
        return {(role, user) for role, user in await self._run(sql, (place_id,))}

    async def add_holder(self, place_id: int, holder: Holder) -> None:
        await self._run("INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)", (place_id, *holder))

    async def remove_holder(self, place_id: int, holder: Holder) -> None:
        sql = "DELETE FROM role_holders WHERE (place_id, role, user) = (?, ?, ?)"
        await self._run(sql, (place_id, *holder))

    async def remove_forgotten_holders(self, place: Place) -> None:
        await self._run(
            "DELETE FROM role_holders WHERE place_id = ? AND NOT EXISTS"
            " (SELECT 1 FROM players WHERE platform = ? AND players.user = role_holders.user)",
            (place.id, place.platform),
        )
