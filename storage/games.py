"""Games and their seats."""

import sqlite3
from collections.abc import Sequence
from dataclasses import fields, replace

from storage.errors import StorageError
from storage.people import PLACE_COLUMNS, PLAYER_COLUMNS, place_in, player_in
from storage.queries import Queries, listed
from storage.records import GameRecord, LiveLine, Phase, RatingChange, Result, Seat
from storage.totals import Totals
from storage.votes import Votes

_COLUMNS = [field.name for field in fields(GameRecord) if field.name not in {"id", "seats", "poll"}]
_SWITCHES = [field.name for field in fields(GameRecord) if field.type is bool]
_SELECT = f"""
    SELECT games.*, {PLACE_COLUMNS}, side, level, result, players.id AS player_id,
           {PLAYER_COLUMNS}, voided_by, earned,
           (SELECT earned FROM seats AS before WHERE games.leg = 2
            AND before.game_id = games.other_leg_id AND before.side != seats.side) AS first_earned,
           ledger.shown_before, ledger.shown_after,
           first.shown_before AS first_shown_before, first.shown_after AS first_shown_after
    FROM games
    JOIN seats ON seats.game_id = games.id
    JOIN places ON places.id = seats.place_id
    JOIN servers ON servers.id = places.server_id
    LEFT JOIN players ON players.id = seats.player_id AND players.platform != 'erased'
    LEFT JOIN members ON members.player_id = seats.player_id AND members.server_id = servers.id
    LEFT JOIN ledger ON ledger.game_id = games.id AND ledger.player_id = players.id
                    AND ledger.place_id = seats.place_id AND ledger.step > 0
    LEFT JOIN ledger AS first ON games.leg = 2 AND first.game_id = games.other_leg_id
                    AND first.player_id = players.id AND first.place_id = seats.place_id
                    AND first.step > 0
    WHERE games.id = ? ORDER BY side DESC
"""


class Games(Queries):
    async def get(self, game_id: int) -> GameRecord | None:
        rows = await self._run(_SELECT, (game_id,))
        if not rows:
            if await self._one("SELECT 1 FROM games WHERE id = ?", (game_id,)):
                raise ValueError("its seats are missing")
            return None
        stored = {name: rows[0][name] for name in _COLUMNS}
        stored |= {
            "phase": Phase(stored["phase"]),
            "moves": tuple(stored["moves"].split()),
            **{name: bool(stored[name]) for name in _SWITCHES},
        }
        poll = await Votes(self._connection).poll(game_id) if stored["vote_time"] else None
        return GameRecord(id=game_id, poll=poll, seats=tuple(map(_seat_in, rows)), **stored)

    async def add(self, game: GameRecord) -> GameRecord:
        added = replace(game, id=await self._add("games", _row_of(game)))
        await self.save_seats(added)
        return added

    async def save(self, game: GameRecord) -> None:
        await self._update("games", game.id, _row_of(game))

    async def save_seats(self, game: GameRecord) -> None:
        """Store the seats, and count their results in the totals. Save the game itself first."""
        # A request that began before its player was forgotten must not seat them again.
        ids = listed(seat.player.id for seat in game.seats if seat.player)
        if await self._one(f"SELECT 1 FROM players WHERE id IN ({ids}) AND +platform = 'erased'"):
            raise StorageError("the player has been forgotten")
        for seat in game.seats:
            row = {
                "place_id": seat.place.id,
                "player_id": seat.player.id if seat.player else None,
                "level": seat.level,
                "result": seat.result,
                "voided_by": seat.voided_by,
            }
            await self._upsert("seats", {"game_id": game.id, "side": seat.side}, row)
        if any(seat.result for seat in game.seats):
            await Totals(self._connection).update([game.id])

    async def open_for(self, player_id: int) -> list[int]:
        """The player's live games and unanswered offers, oldest first."""
        return await self._column(
            "SELECT game_id FROM seats WHERE player_id = ? AND result IS NULL ORDER BY game_id",
            (player_id,),
        )

    async def has_played(self, player_id: int) -> bool:
        return bool(await self._one("SELECT 1 FROM seats WHERE player_id = ?", (player_id,)))

    async def latest_variant(self, player_id: int) -> tuple[str, float] | None:
        """The variant of the player's newest game, and when that game was made."""
        row = await self._one(
            "SELECT variant, created_at FROM games"
            " WHERE id = (SELECT max(game_id) FROM seats WHERE player_id = ?)",
            (player_id,),
        )
        return (row[0], row[1]) if row else None

    async def against_rival(
        self, player_id: int, game: str, limit: int
    ) -> list[tuple[float, Result]]:
        """The rival's strength and the player's result in their latest games, newest first."""
        rows = await self._run(
            "SELECT strength, result FROM seats CROSS JOIN games ON games.id = game_id"
            " WHERE player_id = ? AND result IN ('win', 'draw', 'loss') AND strength NOT NULL"
            # Giving up in the first few moves says nothing about how someone plays.
            " AND (reason != 'resigned' OR length(moves) > 10)"
            " AND NOT vote_time AND variant LIKE ? || '%' ORDER BY ended_at DESC, id DESC LIMIT ?",
            (player_id, game, limit),
        )
        return [(row[0], Result(row[1])) for row in rows]

    async def earned(self, player_id: int) -> set[str]:
        """The player's achievements, without any from a game that has been voided."""
        rows = await self._run(
            "SELECT earned FROM seats INDEXED BY seats_that_earned"
            " WHERE player_id = ? AND earned NOT NULL AND voided_by IS NULL",
            (player_id,),
        )
        return {key for row in rows for key in row[0].split()}

    async def awards(self) -> list[tuple[int, str, set[str]]]:
        """Every game and side that earned achievements, with their keys."""
        rows = await self._run(
            "SELECT game_id, side, earned FROM seats INDEXED BY seats_that_earned"
            " WHERE earned NOT NULL"
        )
        return [(row[0], row[1], set(row[2].split())) for row in rows]

    async def award(self, game_id: int, side: str, keys: Sequence[str]) -> None:
        sql = "UPDATE seats SET earned = ? WHERE game_id = ? AND side = ?"
        await self._run(sql, (" ".join(keys), game_id, side))

    async def played_together_in(self, place_id: int) -> int | None:
        """The live game that the channel is playing together, if there is one."""
        found = await self._column(
            "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id"
            " WHERE place_id = ? AND result IS NULL AND vote_time AND set_aside_at IS NULL LIMIT 1",
            (place_id,),
        )
        return found[0] if found else None

    async def is_unseen(self, game_id: int) -> bool:
        return bool(await self._one("SELECT 1 FROM games WHERE id = ? AND unseen", (game_id,)))

    async def commitments(self, player_id: int) -> tuple[int, int]:
        """How many live games the player has, and how many unanswered offers of their own."""
        [(live, offers)] = await self._run(
            "SELECT total(phase = 'playing'), total(phase != 'playing' AND host = side)"
            " FROM seats JOIN games ON games.id = game_id WHERE player_id = ? AND result IS NULL"
            " AND tournament_id IS NULL",
            (player_id,),
        )
        return int(live), int(offers)

    async def thinking(self) -> dict[int, int]:
        """The games in which the computer is to move, each with its server's id."""
        rows = await self._run(
            "SELECT games.id, server_id FROM games INDEXED BY games_thinking"
            " CROSS JOIN seats ON game_id = games.id AND side = host"
            " CROSS JOIN places ON places.id = place_id WHERE thinking"
        )
        return {row[0]: row[1] for row in rows}

    async def rated_in_play(
        self, player_id: int, server_id: int, game: str, since: float
    ) -> list[LiveLine]:
        """The player's own games, and any on the server whose turn has changed since that time."""
        rows = await self._run(
            """
            SELECT variant, start, moves, max(is_own) FROM (
                SELECT game_id, 1 AS is_own FROM seats WHERE player_id = :player AND result IS NULL
                UNION ALL
                SELECT game_id, 0 FROM places CROSS JOIN seats ON place_id = places.id
                WHERE server_id = :server AND result IS NULL
            ) CROSS JOIN games ON games.id = game_id
            WHERE phase = 'playing' AND unrated IS NULL AND variant LIKE :game || '%'
              AND (is_own OR waiter_seen_at > :since)
            GROUP BY game_id
            """,
            {"player": player_id, "server": server_id, "game": game, "since": since},
        )
        return [LiveLine(row[0], row[1], row[2], bool(row[3])) for row in rows]

    async def open_in(self, place_id: int, limit: int) -> list[int]:
        """The channel's live games and unanswered offers, newest first."""
        return await self._column(
            "SELECT DISTINCT game_id FROM seats WHERE place_id = ? AND result IS NULL"
            " ORDER BY game_id DESC LIMIT ?",
            (place_id, limit),
        )

    async def finished_in(self, place_id: int, limit: int) -> list[int]:
        """The channel's finished games that count, latest first."""
        rows = await self._run(
            "SELECT DISTINCT ended_at, game_id FROM appearances WHERE place_id = ?"
            " ORDER BY ended_at DESC, game_id DESC LIMIT ?",
            (place_id, limit),
        )
        return [row[1] for row in rows]

    async def tables_in(self, place_id: int, limit: int) -> list[int]:
        """The channel's open tables, newest first."""
        return await self._column(
            "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id AND side = host"
            " WHERE place_id = ? AND result IS NULL AND phase = 'open'"
            " ORDER BY game_id DESC LIMIT ?",
            (place_id, limit),
        )

    async def rated_between(
        self, player_id: int, opponent_id: int, since: float, *, in_tournaments: bool
    ) -> int:
        [count] = await self._column(
            """
            SELECT count(*) FROM (
                SELECT mine.game_id FROM seats AS mine
                JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side != mine.side
                WHERE mine.player_id = :player AND mine.result IS NULL
                  AND +theirs.player_id = :opponent
                UNION ALL
                SELECT game_id FROM appearances INDEXED BY appearances_against
                WHERE player_id = :player AND opponent_id = :opponent AND ended_at > :since
            ) CROSS JOIN games ON games.id = game_id WHERE started_at > :since AND unrated IS NULL
                                                      AND (tournament_id NOT NULL) = :kind
            """,
            {"player": player_id, "opponent": opponent_id, "since": since, "kind": in_tournaments},
        )
        return count


def _row_of(game: GameRecord) -> dict[str, object]:
    return {name: getattr(game, name) for name in _COLUMNS} | {"moves": " ".join(game.moves)}


def _change_in(row: sqlite3.Row, prefix: str = "") -> RatingChange | None:
    before, after = row[f"{prefix}shown_before"], row[f"{prefix}shown_after"]
    return None if after is None else RatingChange(before, after)


def _seat_in(row: sqlite3.Row) -> Seat:
    return Seat(
        side=row["side"],
        place=place_in(row),
        player=player_in(row) if row["player_id"] else None,
        level=row["level"],
        result=Result(row["result"]) if row["result"] else None,
        change=_change_in(row),
        voided_by=row["voided_by"],
        first_leg_change=_change_in(row, "first_"),
        earned=tuple(f"{row['first_earned'] or ''} {row['earned'] or ''}".split()),
    )
