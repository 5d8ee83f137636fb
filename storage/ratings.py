"""Ladders, and the ledger of every change to them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, fields

from storage.people import PLAYER_COLUMNS, player_in
from storage.records import LedgerEntry, Place, Player, Standing
from storage.tables import Table, listed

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


class Ratings(Table):
    async def get(self, place: Place, ladder: str, player_id: int) -> Standing | None:
        row = await self._one(
            "SELECT * FROM ratings WHERE place_id = ? AND ladder = ? AND player_id = ?",
            (place.id, ladder, player_id),
        )
        return standing_in(row) if row else None

    async def change(self, entry: LedgerEntry, standing: Standing) -> None:
        """The ledger's unique key refuses to rate the same game twice."""
        await self._insert("ledger", asdict(entry))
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
        """After they have left a server or come back, or a ban on them has begun or ended."""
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

    async def count(self, place: Place, ladder: str, since: float) -> int:
        """Here and below, players who have not played since then are left out.

        This, `page` and `rank` count every player, row by row. The bot uses `Ranking`.
        """
        [count] = await self._column(
            "SELECT count(*) FROM ratings WHERE place_id = ? AND ladder = ? AND played_at >= ?",
            (place.id, ladder, since),
        )
        return count

    async def page(
        self, place: Place, ladder: str, since: float, skip: int, take: int
    ) -> list[tuple[Player, Standing]]:
        """Best first. Equal ratings are listed in the order in which the players were first met."""
        rows = await self._run(
            f"""
            SELECT ratings.*, {PLAYER_COLUMNS} FROM ratings
            JOIN players ON players.id = ratings.player_id
            JOIN members ON members.player_id = players.id AND server_id = ?
            WHERE place_id = ? AND ladder = ? AND played_at >= ?
            ORDER BY rating DESC, ratings.player_id LIMIT ? OFFSET ?
            """,
            (place.server_id, place.id, ladder, since, take, skip),
        )
        return [(player_in(row), standing_in(row)) for row in rows]

    async def rank(
        self, place: Place, ladder: str, since: float, player_id: int, rating: float
    ) -> int:
        [ahead] = await self._column(
            "SELECT count(*) FROM ratings WHERE place_id = ? AND ladder = ? AND played_at >= ?"
            " AND rating >= ? AND (rating > ? OR player_id < ?)",
            (place.id, ladder, since, rating, rating, player_id),
        )
        return ahead + 1

    async def course(self, place: Place, ladder: str, player_id: int) -> list[float]:
        """The player's rating before their first game and after each."""
        rows = await self._run(
            "SELECT rating_before, rating_after FROM ledger"
            " WHERE player_id = ? AND place_id = ? AND ladder = ? AND step > 0 ORDER BY step",
            (player_id, place.id, ladder),
        )
        return [row[0] for row in rows[:1]] + [row[1] for row in rows]

    async def steps(self, place: Place, ladder: str, player_id: int) -> int:
        """How many times the player's rating has changed."""
        [count] = await self._column(
            "SELECT coalesce(max(step), 0) FROM ledger"
            " WHERE player_id = ? AND place_id = ? AND ladder = ?",
            (player_id, place.id, ladder),
        )
        return count

    async def course_at(
        self, place: Place, ladder: str, player_id: int, steps: Sequence[int]
    ) -> list[float]:
        """Those items of `course`."""
        rows = await self._run(
            "SELECT step, rating_before, rating_after FROM ledger WHERE player_id = ?"
            f" AND place_id = ? AND ladder = ? AND step IN ({listed({1, *steps} - {0})})",
            (player_id, place.id, ladder),
        )
        found = {row[0] - 1: row[1] for row in rows if row[0] == 1} | {r[0]: r[2] for r in rows}
        return [found[step] for step in steps if step in found]


def standing_in(row: sqlite3.Row) -> Standing:
    return Standing(**{field.name: row[field.name] for field in fields(Standing)})
