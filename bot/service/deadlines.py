"""Acts on the deadlines that have passed. They live in the database, so none is ever lost."""

from bot.service.shelf import Shelf
from storage.records import Phase

BATCH = 100


class Deadlines:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def enforce(self) -> None:
        async with self._shelf.reading() as page:
            if not await page.store.games.overdue(page.now, limit=1):
                return
        async with self._shelf.writing() as page:
            for game_id in await page.store.games.overdue(page.now, BATCH):
                game = await page.game(game_id)
                await page.save(game, game.called_off(Phase.EXPIRED))
