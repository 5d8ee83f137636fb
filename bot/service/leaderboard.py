"""Ranks the players of a channel or a server."""

import math
from dataclasses import dataclass

from bot.service.people import Visitor
from bot.service.shelf import Shelf
from storage.records import Player, Standing

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    player: Player
    standing: Standing


@dataclass(frozen=True, slots=True)
class LadderPage:
    rows: tuple[Row, ...]
    own: Row | None
    """The asker's row, whichever page it is on."""
    number: int
    pages: int


class Leaderboard:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def page(self, asker: Visitor, ladder: str, number: int, *, server: bool) -> LadderPage:
        async with self._shelf.reading() as page:
            ratings = page.store.ratings
            place = await page.store.places.whole_server(asker.place) if server else asker.place
            pages = max(1, math.ceil(await ratings.count(place, ladder) / PAGE_SIZE))
            number = max(1, min(number, pages))
            skip = (number - 1) * PAGE_SIZE
            listed = await ratings.page(place, ladder, skip, PAGE_SIZE)
            own = None
            if standing := await ratings.get(place, ladder, asker.player.id):
                rank = await ratings.rank(place, ladder, asker.player.id, standing.rating)
                own = Row(rank, asker.player, standing)
        rows = tuple(Row(rank, *row) for rank, row in enumerate(listed, skip + 1))
        return LadderPage(rows, own, number, pages)
