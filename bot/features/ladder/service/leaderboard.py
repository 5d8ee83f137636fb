"""Ranks the players of a channel or a server."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.service.people import Visitor
from bot.service.service import Service
from storage.ranking import Ladder, Ranking
from storage.records import Place, Player, Standing

PAGE_SIZE = 10
IDLE_DAYS = 60


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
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

    async def page(
        self, asker: Visitor, ladder: str, number: int, server: bool, everyone: bool
    ) -> LadderPage:
        """A page of the ladder. It lists idle players if the asker is one, or if all are."""
        async with self._games.reading() as tx:
            ranking = tx.storage.ranking
            place = await tx.storage.places.whole_server(asker.place) if server else asker.place
            standing = await tx.storage.ratings.get(place, ladder, asker.player.id)
            ranked = Ladder(place, ladder, since=tx.now - IDLE_DAYS * 24 * 3600)
            count, idle = await ranking.headcount(ranked)
            if everyone or not count or (standing and standing.played_at < ranked.since):
                ranked, count, idle = replace(ranked, since=0.0), count + idle, 0
            pages = max(1, math.ceil(count / PAGE_SIZE))
            number = max(1, min(number, pages))
            rows = await _ranked_rows(ranking, ranked, (number - 1) * PAGE_SIZE)
            own = next((row for row in rows if row.player.id == asker.player.id), None)
            if standing and not own and not await tx.storage.bans.on(asker.player.id, place):
                own = Row(await _rank(ranking, ranked, standing), asker.player, standing)
        return LadderPage(ladder, server, everyone, tuple(rows), own, number, pages, idle)

    async def note_left(self, place: Place, players: Iterable[Player]) -> None:
        """Take players who left the server off its leaderboards, until they use the bot there."""
        async with self._games.writing() as tx:
            for player in players:
                await tx.storage.players.set_left(place, player.id, has_left=True)
                await tx.storage.ratings.relist(player.id)


async def _ranked_rows(ranking: Ranking, ladder: Ladder, skip: int) -> list[Row]:
    rows: list[Row] = []
    page = await ranking.page(ladder, skip, PAGE_SIZE)
    for place, (player, standing) in enumerate(page, skip):
        if not rows:
            rank = await _rank(ranking, ladder, standing)
        elif round(standing.shown) != round(rows[-1].standing.shown):
            rank = place + 1
        rows.append(Row(rank, player, standing))
    return rows


async def _rank(ranking: Ranking, ladder: Ladder, standing: Standing) -> int:
    """The standing's rank on the ladder. Ratings that round to the same number share one."""
    return await ranking.count_above(ladder, round(standing.shown) + 0.5) + 1
