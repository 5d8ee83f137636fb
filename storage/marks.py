"""Marks: dated notes against a fingerprint, by which limits outlast a person's erasure."""

from dataclasses import dataclass

from storage.queries import Queries

_OTHER = "JOIN players ON players.id = {} AND platform != 'erased'"


@dataclass(frozen=True, slots=True)
class Encounter:
    """Something that passed between a player and someone else."""

    platform: str
    user: str
    at: float


class Marks(Queries):
    async def add(
        self, fingerprint: bytes, kind: str, at: float, until: float, known_as: int
    ) -> None:
        row = {"fingerprint": fingerprint, "kind": kind, "at": at, "until": until}
        await self._insert("marks", row | {"known_as": known_as})

    async def known_as(self, fingerprint: bytes, kind: str, now: float) -> int | None:
        """The id that the person had, according to their oldest mark that is still in force."""
        found = await self._column(
            "SELECT known_as FROM marks WHERE fingerprint = ? AND kind = ? AND until > ?"
            " ORDER BY at LIMIT 1",
            (fingerprint, kind, now),
        )
        return found[0] if found else None

    async def times(self, fingerprint: bytes, kind: str, now: float) -> list[float]:
        """The times of the marks that are still in force, oldest first."""
        rows = await self._run(
            "SELECT at FROM marks WHERE fingerprint = ? AND kind = ? AND until > ? ORDER BY at",
            (fingerprint, kind, now),
        )
        return [row[0] for row in rows]

    async def remove(self, fingerprint: bytes, kind: str) -> None:
        await self._run("DELETE FROM marks WHERE fingerprint = ? AND kind = ?", (fingerprint, kind))

    async def any_lapsed(self, now: float) -> bool:
        return bool(await self._one("SELECT 1 FROM marks WHERE until <= ? LIMIT 1", (now,)))

    async def remove_lapsed(self, now: float) -> None:
        await self._run("DELETE FROM marks WHERE until <= ?", (now,))


class Encounters(Queries):
    """Reads what a player's limits rest on, to be kept as marks when they are forgotten."""

    async def rated_games(self, player_id: int, since: float, *, lost: bool) -> list[Encounter]:
        """The player's rated games that began since then. With `lost`, only those they lost."""
        return await self._encounters(
            f"""
            SELECT platform, user, started_at FROM appearances {_OTHER.format("opponent_id")}
            JOIN games ON games.id = game_id
            WHERE player_id = :player AND appearances.ended_at > :since AND started_at > :since
              AND unrated IS NULL AND (result = 'loss' OR NOT :lost)
            """,
            {"player": player_id, "since": since, "lost": lost},
        )

    async def declines(self, challenger_id: int) -> list[Encounter]:
        """Each decline of the player's challenges, dated as that person's latest."""
        rows = await self._run(
            f"SELECT platform, user, at, times FROM declines {_OTHER.format('player_id')}"
            " WHERE challenger_id = ?",
            (challenger_id,),
        )
        return [Encounter(*row[:3]) for row in rows for _ in range(row["times"])]

    async def withdrawals(self, challenger_id: int, since: float) -> list[Encounter]:
        return await self._encounters(
            f"""
            SELECT platform, user, created_at FROM seats AS host INDEXED BY seats_by_player
            JOIN games ON games.id = host.game_id AND games.host = host.side
            JOIN seats AS guest ON guest.game_id = host.game_id AND guest.side != host.side
            {_OTHER.format("guest.player_id")}
            WHERE host.player_id = :player AND host.result = 'void'
              AND phase = 'cancelled' AND created_at > :since
            """,
            {"player": challenger_id, "since": since},
        )

    async def _encounters(self, sql: str, values: dict[str, object]) -> list[Encounter]:
        return [Encounter(*row) for row in await self._run(sql, values)]
