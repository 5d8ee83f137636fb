"""Acts on the deadlines that have passed. They live in the database, so none is ever lost."""

from bot.games.outcome import Outcome, Reason
from bot.service.game import Game
from bot.service.shelf import Shelf
from bot.service.tables import with_computer
from storage.records import Phase

BATCH = 100
HEARTBEAT_EVERY = 10.0


class Deadlines:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._last_beat: dict[str, float] = {}

    def pause(self, platform: str) -> None:
        """Nobody there can move, so the time until it is next served will be given back."""
        self._last_beat.pop(platform, None)

    async def enforce(self, platform: str) -> None:
        """Call this often, and only while the platform is being served."""
        async with self._shelf.reading() as page:
            is_recent = page.now - self._last_beat.get(platform, 0.0) < HEARTBEAT_EVERY
            if is_recent and not await page.store.timers.overdue(platform, page.now, limit=1):
                return
        async with self._shelf.writing() as page:
            timers = page.store.timers
            if platform not in self._last_beat and (
                stopped := await timers.last_heartbeat(platform)
            ):
                for game_id in await timers.postpone(platform, stopped, page.now):
                    await page.store.boards.redraw(game_id, page.now)
            await timers.beat(platform, page.now)
            for game_id in await timers.overdue(platform, page.now, BATCH):
                game = await page.game(game_id)
                await page.save(game, _timed_out(game))
        self._last_beat[platform] = page.now


def _timed_out(game: Game) -> Game:
    if game.phase is Phase.OPEN:
        return with_computer(game)
    if game.turn is None:
        return game.called_off(Phase.EXPIRED)
    if game.barely_begun:
        return game.finished(Outcome(None, Reason.ABANDONED))
    return game.finished(Outcome(game.turn.opponent, Reason.OUT_OF_TIME))
