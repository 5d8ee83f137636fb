"""Pages and ranks of a ladder, found from its blocks' totals rather than by counting players.

Each block knows how many of its players have played since one stored time. For any other time,
those who last played between the two are read and allowed for, so the answer is always exact.
"""

from bisect import bisect_right
from dataclasses import dataclass

from storage.people import PLAYER_COLUMNS, player_in
from storage.ratings import standing_in
from storage.records import Place, Player, Standing
from storage.tables import Table

GAMES_TO_RANK = 5
"""The schema holds the same figure."""
NEWCOMERS = " new"
"""After a ladder's name, it lists the players who have fewer games than that."""

_LADDER = "place_id = :place AND listing = :ladder"
_RANKED = f"SELECT rating, player_id FROM ratings INDEXED BY ratings_ranked WHERE {_LADDER}"
# Two ranges, as one could not seek to a player among thousands with the same rating.
_FROM_BLOCK = f"""
    {_RANKED} AND played_at >= :since AND rating = :rating AND player_id >= :tie_break
    UNION ALL {_RANKED} AND played_at >= :since AND rating < :rating
    ORDER BY rating DESC, player_id
"""


@dataclass(frozen=True, slots=True)
class Ladder:
    """The players who have played since a time, as one transaction saw them."""

    place: Place
    name: str
    since: float
    starts: list[tuple[float, int]]
    """Of each block: minus a rating, and a player's id to break ties."""
    sizes: list[int]
    hidden: int
    """How many have not played since then."""
    lag: int
    """How many players had to be allowed for one by one."""

    @property
    def count(self) -> int:
        return sum(self.sizes)

    def block_of(self, rating: float, player_id: int) -> int:
        return bisect_right(self.starts, (-rating, player_id)) - 1


class Ranking(Table):
    async def ladder(self, place: Place, name: str, since: float) -> Ladder:
        values = {"place": place.id, "ladder": name}
        blocks = await self._run(
            f"SELECT depth, tie_break, players, active, since FROM ladder_blocks WHERE {_LADDER}"
            " ORDER BY depth, tie_break",
            values,
        )
        starts, everyone = [(row[0], row[1]) for row in blocks], [row[2] for row in blocks]
        if not blocks or since <= 0:
            return Ladder(place, name, since, starts, everyone, 0, 0)
        sizes, stored = [row[3] for row in blocks], blocks[0]["since"]
        between = await self._run(
            f"SELECT -rating, player_id FROM ratings INDEXED BY ratings_by_age WHERE {_LADDER}"
            " AND played_at >= :early AND played_at < :late",
            values | {"early": min(stored, since), "late": max(stored, since)},
        )
        for depth, player_id in between:
            sizes[bisect_right(starts, (depth, player_id)) - 1] += 1 if since < stored else -1
        return Ladder(place, name, since, starts, sizes, sum(everyone) - sum(sizes), len(between))

    async def page(self, ladder: Ladder, skip: int, take: int) -> list[tuple[Player, Standing]]:
        """Best first. Equal ratings are listed in the order in which the players were first met."""
        listed: list[tuple[Player, Standing]] = []
        for block, size in enumerate(ladder.sizes):
            # A block at a time, so that no query wades through blocks of idle players.
            if (wanted := min(size - skip, take - len(listed))) > 0:
                rows = await self._run(
                    f"""
                    SELECT ratings.*, {PLAYER_COLUMNS}
                    FROM ({_FROM_BLOCK} LIMIT :take OFFSET :skip) AS found
                    CROSS JOIN ratings ON place_id = :place AND ladder = :game
                                      AND ratings.player_id = found.player_id
                    CROSS JOIN players ON players.id = found.player_id
                    CROSS JOIN members ON members.player_id = players.id AND server_id = :server
                    ORDER BY found.rating DESC, found.player_id
                    """,
                    _values(ladder, block) | {"take": wanted, "skip": skip},
                )
                listed += [(player_in(row), standing_in(row)) for row in rows]
            skip = max(0, skip - size)
        return listed

    async def rank(self, ladder: Ladder, player_id: int, rating: float) -> int:
        block = ladder.block_of(rating, player_id)
        [ahead] = await self._column(
            f"SELECT count(*) FROM ({_FROM_BLOCK} LIMIT :size)"
            " WHERE rating > :own OR (rating = :own AND player_id < :player)",
            _values(ladder, block)
            | {"size": ladder.sizes[block], "own": rating, "player": player_id},
        )
        return sum(ladder.sizes[:block]) + ahead + 1

    async def catch_up(self, place: Place, name: str, since: float, limit: int) -> bool:
        """Move the stored time towards `since`, past about `limit` players. True once there."""
        values = {"place": place.id, "ladder": name, "since": since, "limit": limit}
        stored = f"(SELECT since FROM ladder_blocks WHERE {_LADDER} LIMIT 1)"
        times = f"SELECT played_at FROM ratings WHERE {_LADDER}"
        stop = await self._one(
            f"{times} AND played_at > {stored} AND played_at < :since"
            " ORDER BY played_at LIMIT 1 OFFSET :limit",
            values,
        ) or await self._one(
            f"{times} AND played_at < {stored} AND played_at > :since"
            " ORDER BY played_at DESC LIMIT 1 OFFSET :limit",
            values,
        )
        ladder = await self.ladder(place, name, stop[0] if stop else since)
        for start, size in zip(ladder.starts, ladder.sizes, strict=True):
            await self._run(
                "UPDATE ladder_blocks SET active = ?, since = ?"
                " WHERE place_id = ? AND listing = ? AND depth = ? AND tie_break = ?",
                (size, ladder.since, place.id, name, *start),
            )
        return stop is None


def _values(ladder: Ladder, block: int) -> dict[str, object]:
    depth, tie_break = ladder.starts[block]
    return {
        "place": ladder.place.id,
        "server": ladder.place.server_id,
        "ladder": ladder.name,
        "game": ladder.name.removesuffix(NEWCOMERS),
        "since": ladder.since,
        "rating": -depth,
        "tie_break": tie_break,
    }
