"""Acts on the deadlines that have passed. They live in the database, so none is ever lost."""

from contextlib import suppress

from bot.games.outcome import Outcome, Reason
from bot.service.game import Game
from bot.service.play.open_tables import with_computer
from bot.service.refusals import StaleControl
from bot.service.repository import GameRepository
from storage.records import Phase

BATCH = 100
HEARTBEAT_EVERY = 10.0


class Deadlines:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository
        self._last_beat: dict[str, float] = {}

    def pause(self, platform: str) -> None:
        """Nobody there can move, so the time until it is next served will be given back."""
        self._last_beat.pop(platform, None)

    async def overdue(self, platform: str) -> list[int]:
        """Call this often, and only while the platform is being served: it is the heartbeat."""
        if self._games.clock() - self._last_beat.get(platform, 0.0) >= HEARTBEAT_EVERY:
            await self._beat(platform)
        async with self._games.reading(snapshot=False) as tx:
            return await tx.store.timers.overdue(platform, tx.now, BATCH)

    async def _beat(self, platform: str) -> None:
        async with self._games.writing() as tx:
            timers = tx.store.timers
            if platform not in self._last_beat and (
                stopped := await timers.last_heartbeat(platform)
            ):
                for game_id in await timers.postpone(platform, stopped, tx.now):
                    await tx.store.boards.redraw(game_id, tx.now)
            await timers.beat(platform, tx.now)
        self._last_beat[platform] = tx.now

    async def expire(self, game_id: int, platform: str) -> None:
        """Unless a move or an outage has come since the game was found to be overdue."""

        def expired(game: Game) -> Game:
            is_overdue = game.deadline is not None and game.deadline <= self._games.clock()
            if not is_overdue or platform not in self._last_beat:
                raise StaleControl
            return _timed_out(game)

        with suppress(StaleControl):
            await self._games.change(game_id, expired)


def _timed_out(game: Game) -> Game:
    if game.phase is Phase.OPEN and not game.reply_only:
        return with_computer(game)
    if game.turn is None:
        return game.called_off(Phase.EXPIRED)
    if game.barely_begun:
        return game.finished(Outcome(None, Reason.ABANDONED))
    return game.finished(Outcome(game.turn.opponent, Reason.OUT_OF_TIME))
