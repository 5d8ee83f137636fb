"""Ladders, and the ledger of every change to them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, fields

from storage.queries import Queries, listed
from storage.records import LedgerEntry, Place, Standing

IS_UNLISTED = """(
    SELECT has_left OR EXISTS (
        SELECT 1 FROM bans JOIN places AS banned ON banned.id = bans.place_id
        WHERE bans.player_id = members.player_id AND banned.server_id = places.server_id
          AND banned.channel IN ('', places.channel)
    )
    FROM places JOIN members ON members.server_id = places.server_id
    WHERE places.id = {table}.place_id AND members.player_id = {table}.player_id
)"""
"""Whether a row's player has left its place's server, or is banned from the place."""
_RELIST = (
    "UPDATE ratings SET unlisted = NOT unlisted"
    f" WHERE unlisted != {IS_UNLISTED.format(table='ratings')}"
)


class Ratings(Queries):
    async def get(self, place: Place, ladder: str, player_id: int) -> Standing | None:
        row = await self._one(
            "SELECT * FROM ratings WHERE place_id = ? AND ladder = ? AND player_id = ?",
            (place.id, ladder, player_id),
        )
        return standing_in(row) if row else None

    async def change(self, entry: LedgerEntry, standing: Standing) -> None:
        """Record a rated game. The ledger's unique key refuses to rate the same game twice."""
        step = await self.steps(entry.place_id, entry.ladder, entry.player_id) + 1
        await self._insert("ledger", asdict(entry) | {"step": step})
        await self.put(entry.place_id, entry.ladder, entry.player_id, standing)

    async def put(
        self, place_id: int, ladder: str, player_id: int, standing: Standing | None
    ) -> None:
        key = {"place_id": place_id, "ladder": ladder, "player_id": player_id}
        row = "place_id = :place_id AND ladder = :ladder AND player_id = :player_id"
        if standing is None:
            await self._run(f"DELETE FROM ratings WHERE {row}", key)
        else:
            await self._upsert("ratings", key, asdict(standing))
            await self._run(f"{_RELIST} AND {row}", key)

    async def relist(self, player_id: int) -> None:
        """Hide or show a player on leaderboards, after they leave, return, or a ban changes."""
        await self._run(f"{_RELIST} AND player_id = ?", (player_id,))

    async def short_wins(self, place: Place, ladder: str, player_id: int, latest: int) -> int:
        """How many of the player's latest rated games, short losses aside, were short."""
        return sum(
            await self._column(
                "SELECT short FROM ledger INDEXED BY ledger_by_player WHERE player_id = ?"
                " AND place_id = ? AND ladder = ? AND NOT (short AND score = 0)"
                " ORDER BY id DESC LIMIT ?",
                (player_id, place.id, ladder, latest),
            )
        )

    async def edge(self, kind: str) -> tuple[float, float] | None:
        """South's edge, and the information behind it."""
        row = await self._one("SELECT edge, information FROM edges WHERE kind = ?", (kind,))
        return (row[0], row[1]) if row else None

    async def save_edge(self, kind: str, edge: float, information: float) -> None:
        await self._upsert("edges", {"kind": kind}, {"edge": edge, "information": information})

    async def steps(self, place_id: int, ladder: str, player_id: int) -> int:
        """How many times the player's rating has changed."""
        [count] = await self._column(
            "SELECT coalesce(max(step), 0) FROM ledger"
            " WHERE player_id = ? AND place_id = ? AND ladder = ?",
            (player_id, place_id, ladder),
        )
        return count

    async def course_at(
        self, place: Place, ladder: str, player_id: int, steps: Sequence[int]
    ) -> list[float]:
        """The shown rating after each of those steps. Step 0 is before the first game."""
        rows = await self._run(
            "SELECT step, shown_before, shown_after FROM ledger WHERE player_id = ?"
            f" AND place_id = ? AND ladder = ? AND step IN ({listed({1, *steps} - {0})})",
            (player_id, place.id, ladder),
        )
        found = {row[0] - 1: row[1] for row in rows if row[0] == 1} | {r[0]: r[2] for r in rows}
        return [found[step] for step in steps if step in found]


def standing_in(row: sqlite3.Row) -> Standing:
    return Standing(**{field.name: row[field.name] for field in fields(Standing)})
