"""Ranks the players of a channel or a server."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from bot.service.people import Visitor
from bot.service.service import Service
from storage.ranking import GAMES_TO_RANK, Ladder, Ranking
from storage.records import Place, Player, Standing

PAGE_SIZE = 10
IDLE_DAYS = 60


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

    async def page(
        self, asker: Visitor, ladder: str, number: int, server: bool, everyone: bool
    ) -> LadderPage:
        """The ranked players, and beneath them those who have too few games."""
        async with self._games.reading() as tx:
            ranking = tx.storage.ranking
            place = await tx.storage.places.whole_server(asker.place) if server else asker.place
            since = 0.0 if everyone else tx.now - IDLE_DAYS * 24 * 3600
            ranked = Ladder(place, ladder, since)
            count = await ranking.headcount(ranked)
            pages = max(1, math.ceil((count.ranked + count.newcomers) / PAGE_SIZE))
            number = max(1, min(number, pages))
            rows = await _ranked_rows(ranking, ranked, skip := (number - 1) * PAGE_SIZE)
            skip, room = max(0, skip - count.ranked), min(PAGE_SIZE - len(rows), count.newcomers)
            beneath = await ranking.page(ranked, skip, room, newcomers=True)
            rows += (Row(None, *row) for row in beneath)
            own = next((row for row in rows if row.player.id == asker.player.id), None)
            if not own and (
                standing := await tx.storage.ratings.get(place, ladder, asker.player.id)
            ):
                is_ranked = standing.played_at >= since and standing.games >= GAMES_TO_RANK
                is_ranked = is_ranked and not await tx.storage.bans.on(asker.player.id, place)
                rank = await _rank(ranking, ranked, standing) if is_ranked else None
                own = Row(rank, asker.player, standing)
        return LadderPage(ladder, server, everyone, tuple(rows), own, number, pages, count.idle)

    async def note_left(self, place: Place, players: Iterable[Player]) -> None:
        """Take players who left the server off its leaderboards, until they use the bot there."""
        async with self._games.writing() as tx:
            for player in players:
                await tx.storage.players.set_left(place, player.id, has_left=True)
                await tx.storage.ratings.relist(player.id)


async def _ranked_rows(ranking: Ranking, ladder: Ladder, skip: int) -> list[Row]:
    rows: list[Row] = []
    page = await ranking.page(ladder, skip, PAGE_SIZE, newcomers=False)
    for place, (player, standing) in enumerate(page, skip):
        if not rows:
            rank: int | None = await _rank(ranking, ladder, standing)
        elif round(standing.rating) != round(rows[-1].standing.rating):
            rank = place + 1
        rows.append(Row(rank, player, standing))
    return rows


async def _rank(ranking: Ranking, ladder: Ladder, standing: Standing) -> int:
    """The standing's rank on the ladder. Ratings that round to the same number share one."""
    return await ranking.count_above(ladder, round(standing.rating) + 0.5) + 1
