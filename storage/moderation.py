"""Bans, the log of what moderators have done, and the recounts of ratings that follow."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from enum import StrEnum

from storage.people import PLAYER_COLUMNS, WITHIN, player_in
from storage.queries import Queries, listed
from storage.ratings import standing_in
from storage.records import LedgerEntry, Place, Player, Standing

_COVERING = "server_id = :server AND channel IN ('', :channel)"
_ENTRY = ", ".join(f"ledger.{field.name}" for field in fields(LedgerEntry))


class Measure(StrEnum):
    """What a moderator can do. The values are stored, and are in controls."""

    BAN = "ban"
    UNBAN = "unban"
    ABORT = "abort"
    VOID = "void"
    RESET = "reset"
    UNDO = "undo"


@dataclass(frozen=True, slots=True, kw_only=True)
class LogEntry:
    id: int = 0
    place_id: int
    action: Measure
    at: float
    moderator_id: int | None
    subject_id: int | None = None
    game: int | None = None
    ladder: str | None = None
    undoes: int | None = None
    through: int | None = None
    games: int = 0
    for_server: bool = False
    undone: bool = False
    pending: bool = False


class Bans(Queries):
    async def on(self, player_id: int, place: Place) -> list[int]:
        """The places that they are banned from, of this one and its whole server."""
        return await self._column(
            "SELECT place_id FROM bans JOIN places ON places.id = place_id"
            f" WHERE player_id = :player AND {_COVERING}",
            {"player": player_id, "server": place.server_id, "channel": place.channel},
        )

    async def covering(self, place: Place, limit: int) -> list[Player | None]:
        """Everyone who can't play there. Someone who has since been forgotten is None."""
        rows = await self._run(
            f"""
            SELECT bans.player_id, {PLAYER_COLUMNS} FROM places JOIN bans ON place_id = places.id
            LEFT JOIN players ON players.id = bans.player_id
            LEFT JOIN members ON members.player_id = players.id AND members.server_id = :server
            WHERE places.{_COVERING} GROUP BY fingerprint ORDER BY name IS NULL, name LIMIT :limit
            """,
            {"server": place.server_id, "channel": place.channel, "limit": limit},
        )
        return [player_in(row) if row["name"] else None for row in rows]

    async def add(self, place: Place, player_id: int, fingerprint: bytes) -> None:
        row = {"place_id": place.id, "fingerprint": fingerprint, "player_id": player_id}
        await self._insert("bans", row, "REPLACE")

    async def remove(self, place: Place, player_id: int) -> None:
        await self._run(
            "DELETE FROM bans WHERE place_id = ? AND player_id = ?", (place.id, player_id)
        )

    async def revive(self, player_id: int, fingerprint: bytes) -> None:
        await self._run(
            "UPDATE bans SET player_id = ? WHERE fingerprint = ?", (player_id, fingerprint)
        )


class ModerationLog(Queries):
    async def add(self, entry: LogEntry) -> int:
        columns = (field.name for field in fields(entry) if field.name != "id")
        return await self._add("moderation_log", {name: getattr(entry, name) for name in columns})

    async def get(self, entry_id: int) -> LogEntry | None:
        row = await self._one("SELECT * FROM moderation_log WHERE id = ?", (entry_id,))
        return _entry_in(row) if row else None

    async def latest(self, place: Place, skip: int, take: int) -> list[LogEntry]:
        """A page of the log, newest first: a channel's and its server's, or a whole server's."""
        rows = await self._run(
            f"SELECT * FROM moderation_log WHERE place_id IN {WITHIN}"
            f" OR place_id IN (SELECT id FROM places WHERE {_COVERING})"
            " ORDER BY id DESC LIMIT :take OFFSET :skip",
            {"place": place.id, "server": place.server_id, "channel": place.channel}
            | {"take": take, "skip": skip},
        )
        return [_entry_in(row) for row in rows]

    async def next_pending(self, server_id: int) -> LogEntry | None:
        row = await self._one(
            "SELECT moderation_log.* FROM moderation_log CROSS JOIN places ON places.id = place_id"
            " WHERE pending AND server_id = ? ORDER BY moderation_log.id LIMIT 1",
            (server_id,),
        )
        return _entry_in(row) if row else None

    async def servers_with_work(self) -> list[int]:
        return await self._column(
            "SELECT DISTINCT server_id FROM places WHERE id IN (SELECT place_id"
            " FROM moderation_log WHERE pending UNION SELECT place_id FROM recounts)"
        )

    async def count_games(self, entry_id: int, more: int) -> None:
        await self._run(
            "UPDATE moderation_log SET games = games + ? WHERE id = ?", (more, entry_id)
        )

    async def finish(self, entry_id: int) -> None:
        await self._update("moderation_log", entry_id, {"pending": False})

    async def mark_undone(self, entry_id: int) -> None:
        await self._update("moderation_log", entry_id, {"undone": True})

    async def last_ledger_row(self) -> int:
        [row_id] = await self._column("SELECT coalesce(max(id), 0) FROM ledger")
        return row_id

    async def games_to_void(self, entry: LogEntry) -> list[int]:
        """The subject's games, latest first, except those that the moderator lost."""
        return await self._column(
            f"""
            SELECT game_id FROM appearances
            WHERE player_id = :subject AND place_id IN {WITHIN} AND ended_at <= :at
              AND NOT (opponent_id IS :moderator AND opponent_id NOT NULL AND result = 'win')
            ORDER BY ended_at DESC, game_id DESC
            """,
            {"subject": entry.subject_id, "place": entry.place_id}
            | {"moderator": entry.moderator_id, "at": entry.at},
        )

    async def games_voided_by(self, entry_id: int) -> list[int]:
        return await self._column(
            "SELECT DISTINCT game_id FROM seats WHERE voided_by = ? ORDER BY game_id", (entry_id,)
        )

    async def voided_a_win_of(self, entry_id: int, player_id: int) -> bool:
        sql = """
            SELECT 1 FROM seats JOIN games ON games.id = game_id
            WHERE voided_by = ? AND +player_id = ? AND winner = side LIMIT 1"""
        return bool(await self._one(sql, (entry_id, player_id)))


def _entry_in(row: sqlite3.Row) -> LogEntry:
    stored = dict(row)
    stored |= {name: bool(stored[name]) for name in ("for_server", "undone", "pending")}
    stored["action"] = Measure(stored["action"])
    return LogEntry(**stored)


@dataclass(frozen=True, slots=True)
class LedgerRow:
    id: int
    step: int
    counts: bool
    """It is neither voided nor from before a reset."""
    entry: LedgerEntry


class Recounts(Queries):
    async def add(self, place_id: int, ladder: str) -> None:
        await self._insert("recounts", {"place_id": place_id, "ladder": ladder}, "INSERT OR IGNORE")

    async def add_for(self, game_id: int, player_id: int) -> None:
        """Queue a recount of each ladder on which the game moved the player's rating."""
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
        """The place and ladder of each recount that is queued, on one server or on all."""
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
        """The stored ratings of those of the players who haven't been forgotten."""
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
