"""Ranks the players of a channel or a server."""

import asyncio
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.service.pacing import writing_slice
from bot.service.people import Visitor
from bot.service.service import Service
from storage.errors import StorageError
from storage.ranking import GAMES_TO_RANK, NEWCOMERS, Ladder, Ranking
from storage.records import Place, Player, Standing

PAGE_SIZE = 10
IDLE_DAYS = 60
LONGEST_LAG = 50
"""Players who may have gone idle before a ladder's totals are brought up to date."""
PLAYERS_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class Row:
    rank: int | None
    """None for someone with too few games, or for an asker who is idle or banned."""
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
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._catching_up = asyncio.Lock()

    async def page(
        self, asker: Visitor, ladder: str, number: int, server: bool, everyone: bool
    ) -> LadderPage:
        """The ranked players, and beneath them those who have too few games."""
        async with self._games.reading() as tx:
            ranking = tx.store.ranking
            place = await tx.store.places.whole_server(asker.place) if server else asker.place
            since = 0.0 if everyone else tx.now - IDLE_DAYS * 24 * 3600
            ranked = await ranking.ladder(place, ladder, since)
            new = await ranking.ladder(place, ladder + NEWCOMERS, since)
            pages = max(1, math.ceil((ranked.count + new.count) / PAGE_SIZE))
            number = max(1, min(number, pages))
            rows = await _ranked_rows(ranking, ranked, skip := (number - 1) * PAGE_SIZE)
            beneath = await ranking.page(new, max(0, skip - ranked.count), PAGE_SIZE - len(rows))
            rows += (Row(None, *row) for row in beneath)
            own = next((row for row in rows if row.player.id == asker.player.id), None)
            if not own and (standing := await tx.store.ratings.get(place, ladder, asker.player.id)):
                is_ranked = standing.played_at >= since and standing.games >= GAMES_TO_RANK
                is_ranked = is_ranked and not await tx.store.bans.on(asker.player.id, place)
                rank = await _rank(ranking, ranked, standing) if is_ranked else None
                own = Row(rank, asker.player, standing)
        for listing in (ranked, new):
            if listing.lag > LONGEST_LAG and not self._catching_up.locked():
                await self._catch_up(listing)
        hidden = ranked.hidden + new.hidden
        return LadderPage(ladder, server, everyone, tuple(rows), own, number, pages, hidden)

    async def note_left(self, place: Place, players: Iterable[Player]) -> None:
        """They are off the server's leaderboards until they next use the bot there."""
        async with self._games.writing() as tx:
            for player in players:
                await tx.store.players.set_left(place, player.id, has_left=True)
                await tx.store.ratings.relist(player.id)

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


async def _ranked_rows(ranking: Ranking, ladder: Ladder, skip: int) -> list[Row]:
    rows: list[Row] = []
    for place, (player, standing) in enumerate(await ranking.page(ladder, skip, PAGE_SIZE), skip):
        if not rows:
            rank: int | None = await _rank(ranking, ladder, standing)
        elif round(standing.rating) != round(rows[-1].standing.rating):
            rank = place + 1
        rows.append(Row(rank, player, standing))
    return rows


async def _rank(ranking: Ranking, ladder: Ladder, standing: Standing) -> int:
    """Ratings that are shown the same share a rank."""
    return await ranking.rank(ladder, 0, round(standing.rating) + 0.5)
