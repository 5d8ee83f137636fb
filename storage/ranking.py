"""Counts, pages and ranks of a ladder, all read from the index `ratings_ranked`."""

from dataclasses import dataclass

from storage.people import PLAYER_COLUMNS, player_in
from storage.queries import Queries
from storage.ratings import standing_in
from storage.records import Place, Player, Standing

_LISTED = """
    FROM ratings INDEXED BY ratings_ranked
    WHERE place_id = :place AND ladder = :ladder AND unlisted = 0"""
_IS_ACTIVE = "played_at >= :since"
_ORDER = "shown DESC, player_id"


@dataclass(frozen=True, slots=True)
class Ladder:
    """One game's players in one place, less those who have left the server or are banned."""

    place: Place
    name: str
    since: float
    """Anyone who has not played since this time is idle, and is neither shown nor ranked."""


class Ranking(Queries):
    async def headcount(self, ladder: Ladder) -> tuple[int, int]:
        """How many players are ranked, and how many more are idle."""
        [(everyone, active)] = await self._run(
            f"SELECT count(*), count(*) FILTER (WHERE {_IS_ACTIVE}) {_LISTED}", _values(ladder)
        )
        return active, everyone - active

    async def page(self, ladder: Ladder, skip: int, take: int) -> list[tuple[Player, Standing]]:
        """Some of the players, best first. Equals come in the order in which they were met."""
        rows = await self._run(
            f"""
            SELECT ratings.*, {PLAYER_COLUMNS} FROM (
                SELECT player_id {_LISTED} AND {_IS_ACTIVE}
                ORDER BY {_ORDER} LIMIT :take OFFSET :skip
            )
            CROSS JOIN ratings USING (player_id)
            CROSS JOIN members USING (player_id)
            CROSS JOIN players ON players.id = player_id
            WHERE place_id = :place AND ladder = :ladder AND server_id = :server ORDER BY {_ORDER}
            """,
            _values(ladder) | {"take": take, "skip": skip},
        )
        return [(player_in(row), standing_in(row)) for row in rows]

    async def count_above(self, ladder: Ladder, rating: float) -> int:
        """How many ranked players have a higher rating."""
        [count] = await self._column(
            f"SELECT count(*) {_LISTED} AND {_IS_ACTIVE} AND shown > :rating",
            _values(ladder) | {"rating": rating},
        )
        return count


def _values(ladder: Ladder) -> dict[str, object]:
    return {
        "place": ladder.place.id,
        "server": ladder.place.server_id,
        "ladder": ladder.name,
        "since": ladder.since,
    }
