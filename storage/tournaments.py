"""Tournaments, their entries and their pairings."""

import sqlite3
from dataclasses import dataclass, fields
from enum import StrEnum

from storage.connecting import Values
from storage.people import PLACE_COLUMNS, PLAYER_COLUMNS, WITHIN, place_in, player_in
from storage.queries import Queries, listed
from storage.records import Place, Player


class Stage(StrEnum):
    OPEN = "open"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    """It had too few players when it was to start."""


class Status(StrEnum):
    IN = "in"
    LEFT = "left"
    NO_SHOW = "no-show"
    REMOVED = "removed"


class Ruling(StrEnum):
    """Why a pairing's verdict is not that of a game."""

    UNPLAYED = "unplayed"
    WITHDRAWAL = "withdrawal"
    CORRECTION = "correction"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0
    place: Place
    thread: str
    organiser_id: int | None
    name: str
    asked_format: str | None
    format: str | None
    variant: str
    fair_starts: bool
    single: bool
    casual: bool
    clock: int
    time_zone: str
    starts_at: float | None
    local_start: str | None = None
    """As it was asked for, in `time_zone`. It differs from `starts_at` if the clocks skip it."""
    weekly: bool
    lapses: int = 0
    board_language: str | None = None
    stage: Stage = Stage.OPEN
    deadline: float | None = None
    timed_from: float = 0.0
    rounds: int = 0
    round: int = 0
    board_thread: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    id: int = 0
    tournament_id: int
    player: Player | None
    status: Status = Status.IN
    number: int | None = None
    rating: int = 0
    first_round: int = 1
    checked_in: bool = False
    trophy: int | None = None
    showed_up: bool = False
    """To any of their games."""
    missed_last: bool = False
    voided_by: tuple[int, ...] = ()
    """The entries of the moderation log that keep them from a trophy."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PairingRecord:
    id: int = 0
    tournament_id: int
    round: int
    south: int
    north: int | None
    verdict: str | None = None
    ruling: str | None = None
    game_id: int | None = None
    decider: bool = False


_FROM = (
    "tournaments CROSS JOIN places ON places.id = place_id"
    " CROSS JOIN servers ON servers.id = server_id"
)
_UNSETTLED = "SELECT 1 FROM pairings WHERE tournament_id = tournaments.id AND verdict IS NULL"


class Tournaments(Queries):
    async def get(self, tournament_id: int) -> Tournament | None:
        return next(iter(await self._find("tournaments.id = ?", (tournament_id,))), None)

    async def latest_in(self, place: Place, skip: int, take: int) -> list[Tournament]:
        """Those being played, then those to come, soonest first, then those that were played."""
        return await self._find(
            "place_id = ? AND (deadline IS NOT NULL OR round > 0)"
            " ORDER BY stage != 'playing', deadline NULLS LAST, tournaments.id DESC"
            " LIMIT ? OFFSET ?",
            (place.id, take, skip),
        )

    async def organised_by(self, organiser_id: int | None, place: Place) -> list[Tournament]:
        """The live ones in that channel. None stands for organisers who have been forgotten."""
        return await self._find(
            "place_id = ? AND deadline IS NOT NULL AND +organiser_id IS ?", (place.id, organiser_id)
        )

    async def played_by(self, player_id: int, reach: Place) -> list[Tournament]:
        """Those that the player has shown up to, within that channel or server."""
        return await self._find(
            "tournaments.id IN"
            " (SELECT tournament_id FROM entries WHERE player_id = :player AND showed_up)"
            f" AND +place_id IN {WITHIN}",
            {"player": player_id, "place": reach.id},
        )

    async def has_moves(self, tournament_id: int) -> bool:
        """Whether any of its games has a move."""
        sql = """
            SELECT 1 FROM entries CROSS JOIN seats USING (player_id)
            CROSS JOIN games ON games.id = game_id AND games.tournament_id = entries.tournament_id
            WHERE entries.tournament_id = ? AND moves != '' LIMIT 1"""
        return bool(await self._one(sql, (tournament_id,)))

    async def voided_in(self, log_id: int) -> list[Tournament]:
        """Those in which that entry of the moderation log keeps someone from a trophy."""
        return await self._find(
            "tournaments.id IN (SELECT tournament_id FROM entries"
            " WHERE voided_by != '' AND instr(' ' || voided_by || ' ', ?))",
            (f" {log_id} ",),
        )

    async def entered_by(self, player_id: int, reach: Place | None = None) -> list[Tournament]:
        """The live ones that the player is still in, within that channel or server."""
        return await self._find(
            "tournaments.id IN"
            " (SELECT tournament_id FROM entries WHERE player_id = :player AND status = 'in')"
            f" AND deadline IS NOT NULL AND (:place IS NULL OR place_id IN {WITHIN})",
            {"player": player_id, "place": reach.id if reach else None},
        )

    async def due(self, platform: str, now: float) -> list[Tournament]:
        """Those whose deadline has passed, or whose round is over."""
        return await self._find(
            "deadline IS NOT NULL AND platform = ?"
            f" AND (deadline <= ? OR stage = 'playing' AND NOT EXISTS ({_UNSETTLED}))",
            (platform, now),
        )

    async def seating(self, platform: str) -> list[Tournament]:
        """Those with a pairing that waits for its game, and no board that is yet to be shown."""
        return await self._find(
            f"""
            deadline IS NOT NULL AND platform = ? AND EXISTS ({_UNSETTLED} AND game_id IS NULL)
            AND NOT EXISTS (
                SELECT 1 FROM games
                WHERE unseen AND tournament_id = tournaments.id AND set_aside_at IS NULL
            )""",
            (platform,),
        )

    async def trophies(self, place: Place, player_id: int) -> list[tuple[Tournament, int]]:
        """Latest first."""
        rows = await self._run(
            "SELECT tournament_id, trophy FROM entries JOIN tournaments"
            " ON tournaments.id = tournament_id WHERE player_id = ? AND trophy AND +place_id = ?"
            " ORDER BY tournament_id DESC",
            (player_id, place.id),
        )
        won = await self._find(f"tournaments.id IN ({listed(row[0] for row in rows)})", ())
        by_id = {each.id: each for each in won}
        return [(by_id[row[0]], row[1]) for row in rows]

    async def ids_after(self, tournament_id: int, limit: int) -> list[int]:
        return await self._column(
            "SELECT id FROM tournaments WHERE id > ? ORDER BY id LIMIT ?", (tournament_id, limit)
        )

    async def _find(self, where: str, values: Values) -> list[Tournament]:
        sql = f"SELECT tournaments.*, {PLACE_COLUMNS} FROM {_FROM} WHERE {where}"
        return [_tournament_in(row) for row in await self._run(sql, values)]

    async def add(self, tournament: Tournament) -> int:
        row = _row_of(tournament, "place") | {"place_id": tournament.place.id}
        return await self._add("tournaments", row)

    async def save(self, tournament: Tournament) -> None:
        await self._update("tournaments", tournament.id, _row_of(tournament, "place"))


class Entries(Queries):
    async def of(self, tournament: Tournament) -> list[Entry]:
        """In the order of their numbers, or before the start, of their joining."""
        return await self._find(tournament, "1", {})

    async def of_player(self, tournament: Tournament, player_id: int) -> Entry | None:
        found = await self._find(tournament, "entries.player_id = :player", {"player": player_id})
        return next(iter(found), None)

    async def numbered(self, tournament: Tournament, number: int) -> Entry:
        [entry] = await self._find(tournament, "number = :number", {"number": number})
        return entry

    async def count(self, tournament_id: int) -> int:
        """Less those who were removed before it began."""
        [count] = await self._column(
            "SELECT count(*) FROM entries WHERE tournament_id = ? AND (number OR status = 'in')",
            (tournament_id,),
        )
        return count

    async def _find(
        self, tournament: Tournament, where: str, values: dict[str, object]
    ) -> list[Entry]:
        rows = await self._run(
            f"""
            SELECT entries.*, {PLAYER_COLUMNS} FROM entries
            LEFT JOIN players ON players.id = entries.player_id
            LEFT JOIN members ON members.player_id = players.id AND server_id = :server
            WHERE tournament_id = :id AND {where} ORDER BY number, entries.id
            """,
            values | {"id": tournament.id, "server": tournament.place.server_id},
        )
        return [_entry_in(row) for row in rows]

    async def add(self, entry: Entry) -> None:
        assert entry.player is not None
        await self._insert("entries", _entry_row(entry) | {"player_id": entry.player.id})

    async def save(self, entry: Entry) -> None:
        await self._update("entries", entry.id, _entry_row(entry))

    async def remove(self, entry: Entry) -> None:
        await self._run("DELETE FROM entries WHERE id = ?", (entry.id,))


class Pairings(Queries):
    async def get(self, pairing_id: int) -> PairingRecord | None:
        return next(iter(await self._find("id = ?", pairing_id)), None)

    async def of(self, tournament_id: int) -> list[PairingRecord]:
        return await self._find("tournament_id = ?", tournament_id)

    async def unsettled(self, tournament_id: int) -> list[PairingRecord]:
        return await self._find("tournament_id = ? AND verdict IS NULL", tournament_id)

    async def next_to_seat(self, tournament_id: int) -> PairingRecord | None:
        waiting = "tournament_id = ? AND verdict IS NULL AND game_id IS NULL"
        return next(iter(await self._find(waiting, tournament_id, limit=1)), None)

    async def playing(self, game_id: int) -> PairingRecord | None:
        """The one that waits for this game's result."""
        return next(iter(await self._find("game_id = ? AND verdict IS NULL", game_id)), None)

    async def _find(self, where: str, value: int, limit: int = -1) -> list[PairingRecord]:
        sql = f"SELECT * FROM pairings WHERE {where} ORDER BY id LIMIT ?"
        return [PairingRecord(**dict(row)) for row in await self._run(sql, (value, limit))]

    async def add(self, pairing: PairingRecord) -> None:
        await self._insert("pairings", _row_of(pairing))

    async def save(self, pairing: PairingRecord) -> None:
        await self._update("pairings", pairing.id, _row_of(pairing))


def _row_of(record: Tournament | Entry | PairingRecord, *others: str) -> dict[str, object]:
    names = (field.name for field in fields(record) if field.name not in {"id", *others})
    return {name: getattr(record, name) for name in names}


def _entry_row(entry: Entry) -> dict[str, object]:
    return _row_of(entry, "player") | {"voided_by": " ".join(map(str, entry.voided_by))}


def _tournament_in(row: sqlite3.Row) -> Tournament:
    stored = {f.name: row[f.name] for f in fields(Tournament) if f.name != "place"}
    stored |= {name: bool(stored[name]) for name in ("fair_starts", "single", "casual", "weekly")}
    stored |= {"stage": Stage(stored["stage"]), "place": place_in(row)}
    return Tournament(**stored)


def _entry_in(row: sqlite3.Row) -> Entry:
    stored = {f.name: row[f.name] for f in fields(Entry) if f.name != "player"}
    stored |= {name: bool(stored[name]) for name in ("checked_in", "showed_up", "missed_last")}
    stored["status"] = Status(stored["status"])
    stored["voided_by"] = tuple(map(int, stored["voided_by"].split()))
    return Entry(player=player_in(row) if row["name"] else None, **stored)
