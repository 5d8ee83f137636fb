"""Ladders, and the ledger of every change to them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, fields

from storage.people import PLAYER_COLUMNS, player_in
from storage.records import LedgerEntry, Place, Player, Standing
from storage.tables import Table, listed


class Ratings(Table):
    async def get(self, place: Place, ladder: str, player_id: int) -> Standing | None:
        row = await self._one(
            "SELECT * FROM ratings WHERE place_id = ? AND ladder = ? AND player_id = ?",
            (place.id, ladder, player_id),
        )
        return standing_in(row) if row else None

    async def change(self, entry: LedgerEntry, standing: Standing) -> None:
        """The ledger's unique key refuses to rate the same game twice."""
        self._insert("ledger", asdict(entry))
        key = {"place_id": entry.place_id, "ladder": entry.ladder, "player_id": entry.player_id}
        self._upsert("ratings", key, asdict(standing))

    async def count(self, place: Place, ladder: str, since: float) -> int:
        """Here and below, players who have not played since then are left out.

        This, `page` and `rank` count row by row. `Ranking` gives the same answers from totals.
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
            " WHERE player_id = ? AND place_id = ? AND ladder = ? ORDER BY step",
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
            f" AND place_id = ? AND ladder = ? AND step IN ({listed([1, *steps])})",
            (player_id, place.id, ladder),
        )
        found = {row[0] - 1: row[1] for row in rows if row[0] == 1} | {r[0]: r[2] for r in rows}
        return [found[step] for step in steps if step in found]


def standing_in(row: sqlite3.Row) -> Standing:
    return Standing(**{field.name: row[field.name] for field in fields(Standing)})
