"""Reads a ladder's ledger in order, and corrects it, after games have been voided or restored."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

from storage.ratings import standing_in
from storage.records import LedgerEntry, Standing
from storage.tables import Table, listed

_ENTRY = ", ".join(f"ledger.{field.name}" for field in fields(LedgerEntry))


@dataclass(frozen=True, slots=True)
class LedgerRow:
    id: int
    step: int
    counts: bool
    """It is neither voided nor from before a reset."""
    entry: LedgerEntry


class Recounts(Table):
    async def add(self, place_id: int, ladder: str) -> None:
        await self._insert("recounts", {"place_id": place_id, "ladder": ladder}, "INSERT OR IGNORE")

    async def add_for(self, game_id: int, player_id: int) -> None:
        """Each ladder on which the game moved the player's rating."""
        await self._run(
            "INSERT OR IGNORE INTO recounts"
            " SELECT place_id, ladder FROM ledger WHERE game_id = ? AND player_id = ?",
            (game_id, player_id),
        )

    async def remove(self, place_id: int, ladder: str) -> None:
        await self._run(
            "DELETE FROM recounts WHERE place_id = ? AND ladder = ?", (place_id, ladder)
        )

    async def waiting(self, server_id: int | None = None) -> list[tuple[int, str]]:
        """Each one's place and ladder."""
        rows = await self._run(
            "SELECT place_id, ladder FROM recounts JOIN places ON places.id = place_id"
            " WHERE server_id = coalesce(?, server_id)",
            (server_id,),
        )
        return [(row[0], row[1]) for row in rows]

    async def rows_after(
        self, place_id: int, ladder: str, row_id: int, limit: int
    ) -> list[LedgerRow]:
        rows = await self._run(
            f"""
            SELECT ledger.id, step, voided_by IS NULL AND NOT EXISTS (
                -- By time as well, since the ids of erased rows can be given out again.
                SELECT 1 FROM moderation_log AS reset
                WHERE reset.place_id = :place AND reset.ladder = :ladder AND NOT undone
                  AND ledger.id <= through AND ledger.at <= reset.at
            ), {_ENTRY}
            FROM ledger INDEXED BY ledger_by_ladder
            CROSS JOIN seats ON seats.game_id = ledger.game_id
                            AND +seats.player_id = ledger.player_id
            WHERE ledger.place_id = :place AND ladder = :ladder AND ledger.id > :after
            ORDER BY ledger.id LIMIT :limit
            """,
            {"place": place_id, "ladder": ladder, "after": row_id, "limit": limit},
        )
        return [LedgerRow(row[0], row[1], bool(row[2]), LedgerEntry(*row[3:])) for row in rows]

    async def standings(
        self, place_id: int, ladder: str, player_ids: Iterable[int]
    ) -> dict[int, Standing | None]:
        """As they are stored, for those of the players who haven't been forgotten."""
        rows = await self._run(
            f"""
            SELECT players.id, ratings.* FROM players
            LEFT JOIN ratings ON place_id = ? AND ladder = ? AND player_id = players.id
            WHERE players.id IN ({listed(player_ids)}) AND platform != 'erased'
            """,
            (place_id, ladder),
        )
        return {row["id"]: standing_in(row) if row["ladder"] else None for row in rows}

    async def correct(self, row: LedgerRow) -> None:
        await self._update("ledger", row.id, asdict(row.entry) | {"step": row.step})
