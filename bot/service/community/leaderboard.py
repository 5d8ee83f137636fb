"""Ranks the players of a channel or a server."""

import math
from dataclasses import dataclass

from bot.service.people import Visitor
from bot.service.repository import GameRepository
from storage.records import Player, Standing

PAGE_SIZE = 10
IDLE_DAYS = 60


@dataclass(frozen=True, slots=True)
class Row:
    rank: int | None
    """None for an idle asker, who is shown but not ranked."""
    player: Player
    standing: Standing


@dataclass(frozen=True, slots=True)
class LadderPage:
    ladder: str
    server: bool
    everyone: bool
    rows: tuple[Row, ...]
    own: Row | None
    """The asker's row, whichever page it is on."""
    number: int
    pages: int
    hidden: int
    """How many idle players are left out."""


class Leaderboard:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def page(
        self, asker: Visitor, ladder: str, number: int, server: bool, everyone: bool
    ) -> LadderPage:
        async with self._games.reading() as tx:
            ratings = tx.store.ratings
            place = await tx.store.places.whole_server(asker.place) if server else asker.place
            since = 0.0 if everyone else tx.now - IDLE_DAYS * 24 * 3600
            count = await ratings.count(place, ladder, since)
            hidden = await ratings.count(place, ladder, 0.0) - count
            pages = max(1, math.ceil(count / PAGE_SIZE))
            number = max(1, min(number, pages))
            skip = (number - 1) * PAGE_SIZE
            listed = await ratings.page(place, ladder, since, skip, PAGE_SIZE)
            own = None
            if standing := await ratings.get(place, ladder, asker.player.id):
                rank = await ratings.rank(place, ladder, since, asker.player.id, standing.rating)
                own = Row(rank if standing.played_at >= since else None, asker.player, standing)
        rows = tuple(Row(rank, *row) for rank, row in enumerate(listed, skip + 1))
        return LadderPage(ladder, server, everyone, rows, own, number, pages, hidden)
