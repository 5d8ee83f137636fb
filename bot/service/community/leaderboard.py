"""Ranks the players of a channel or a server."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass

from bot.service.community.pacing import writing_slice
from bot.service.people import Visitor
from bot.service.repository import GameRepository
from storage.errors import StorageError
from storage.ranking import Ladder
from storage.records import Player, Standing

PAGE_SIZE = 10
IDLE_DAYS = 60
LONGEST_LAG = 50
"""Players who may have gone idle before a ladder's totals are brought up to date."""
PLAYERS_AT_ONCE = 1000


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
        self._catching_up = asyncio.Lock()

    async def page(
        self, asker: Visitor, ladder: str, number: int, server: bool, everyone: bool
    ) -> LadderPage:
        async with self._games.reading() as tx:
            ranking = tx.store.ranking
            place = await tx.store.places.whole_server(asker.place) if server else asker.place
            since = 0.0 if everyone else tx.now - IDLE_DAYS * 24 * 3600
            ranked = await ranking.ladder(place, ladder, since)
            pages = max(1, math.ceil(ranked.count / PAGE_SIZE))
            number = max(1, min(number, pages))
            skip = (number - 1) * PAGE_SIZE
            listed = await ranking.page(ranked, skip, PAGE_SIZE)
            own = None
            if standing := await tx.store.ratings.get(place, ladder, asker.player.id):
                rank = None
                if standing.played_at >= since:
                    rank = await ranking.rank(ranked, asker.player.id, standing.rating)
                own = Row(rank, asker.player, standing)
        if ranked.lag > LONGEST_LAG and not self._catching_up.locked():
            await self._catch_up(ranked)
        rows = tuple(Row(rank, *row) for rank, row in enumerate(listed, skip + 1))
        return LadderPage(ladder, server, everyone, rows, own, number, pages, ranked.hidden)

    async def _catch_up(self, ladder: Ladder) -> None:
        """It only makes later pages quicker, so a failure costs nothing."""
        is_done = False
        async with self._catching_up:
            with suppress(StorageError):
                while not is_done:
                    async with writing_slice(self._games) as tx:
                        is_done = await tx.store.ranking.catch_up(
                            ladder.place, ladder.name, ladder.since, PLAYERS_AT_ONCE
                        )
