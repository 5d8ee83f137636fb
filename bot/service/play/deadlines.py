"""Acts on the deadlines that have passed, and gives back any time in which nobody could move."""

import math
from collections import Counter, OrderedDict
from dataclasses import replace

from bot.games.outcome import Outcome, Reason
from bot.service.clocks import time_allowed
from bot.service.delivery.boards import Obstacle
from bot.service.game import Game
from bot.service.play.open_tables import with_computer
from bot.service.repository import GameRepository, Transaction
from storage.errors import StorageError
from storage.records import Phase

BATCH = 100
HEARTBEAT_EVERY = 10.0
"""Seconds between the heartbeats that are stored, for the next start to go by."""
JITTER = 2.0
"""Seconds by which the system's clock may go back unremarked."""
REFUSALS_REMEMBERED = 10_000


class Deadlines:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository
        self._last_beat: dict[str, float] = {}
        self._last_stored: dict[str, float] = {}
        self._pauses: Counter[str] = Counter()
        self._refused_at: OrderedDict[tuple[str, str], float] = OrderedDict()
        self.longest_gap = math.inf
        """A caller that beats steadily sets this. A longer gap is then a stall, or a clock jump."""

    def pause(self, platform: str) -> None:
        """Nobody there can move, so the time until it is next served will be given back."""
        self._last_beat.pop(platform, None)
        self._pauses[platform] += 1

    def note_refused(self, platform: str, user: str) -> None:
        """The bot was too busy for this person's request, which may have been a move."""
        self._refused_at[platform, user] = self._games.clock()
        self._refused_at.move_to_end((platform, user))
        if len(self._refused_at) > REFUSALS_REMEMBERED:
            self._refused_at.popitem(last=False)

    def _mover_was_refused(self, game: Game) -> bool:
        """Since their clock last started."""
        seat = game.seat(game.turn) if game.turn else None
        if not (seat and seat.player and game.deadline):
            return False
        refused_at = self._refused_at.get((seat.place.platform, seat.player.user), -math.inf)
        return refused_at > game.deadline - time_allowed(game)

    def is_running(self, platform: str, now: float) -> bool:
        """If not, time may be owed, and no deadline there has really passed."""
        return -JITTER <= now - self._last_beat.get(platform, math.nan) <= self.longest_gap

    async def overdue(self, platform: str) -> list[int]:
        """Call this often, and only while the platform is being served: it is the heartbeat."""
        now = self._games.clock()
        if self.is_running(platform, now) and now - self._last_stored[platform] < HEARTBEAT_EVERY:
            self._last_beat[platform] = now
        else:
            await self._store_beat(platform)
        async with self._games.reading(snapshot=False) as tx:
            return await tx.store.timers.overdue(platform, tx.now, BATCH)

    async def _store_beat(self, platform: str) -> None:
        pauses = self._pauses[platform]
        try:
            async with self._games.writing() as tx:
                if not self.is_running(platform, tx.now):
                    await self._catch_up(tx, platform)
                await tx.store.timers.beat(platform, tx.now)
        except StorageError:
            self.pause(platform)  # moves may have been failing too, ever since the last was stored
            raise
        if self._pauses[platform] == pauses:
            self._last_beat[platform] = self._last_stored[platform] = tx.now

    async def _catch_up(self, tx: Transaction, platform: str) -> None:
        timers = tx.store.timers
        stopped = self._last_beat.get(platform) or await timers.last_heartbeat(platform)
        if stopped is None and self.longest_gap == math.inf:
            return  # a caller that beats only now and then may simply not have begun
        if stopped and stopped - tx.now > JITTER:
            changed = await timers.bring_forward(platform, stopped, tx.now)
        else:
            changed = await timers.postpone(platform, stopped or 0.0, tx.now)
        for game_id in changed:
            await tx.store.boards.redraw(game_id, tx.now, given_up_too=False)

    async def expire(self, game_id: int, platform: str) -> None:
        """Unless a move or an outage has come since the game was found to be overdue."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            is_unseen = await _mover_is_waiting_for_board(tx, game)
            if (game.deadline or math.inf) > tx.now or not self.is_running(platform, tx.now):
                return
            is_unsaved = game.turn and game_id in self._games.unsaved
            if is_unseen or is_unsaved or self._mover_was_refused(game):
                afresh = Game(replace(game.record, deadline=tx.now + time_allowed(game)))
                await tx.save(game, afresh, visible=False)
                await tx.store.boards.redraw(game_id, tx.now)
            else:
                await tx.save(game, _timed_out(game))
        self._games.unsaved.discard(game_id)


async def _mover_is_waiting_for_board(tx: Transaction, game: Game) -> bool:
    """Presses arrive, but an outage has kept the board from showing that it is their turn."""
    if game.turn is None:
        return False
    place = game.seat(game.turn).place
    boards = [b for b in await tx.store.boards.of_game(game.id) if b.place.id == place.id]
    is_retrying = any(b.obstacle == Obstacle.BUSY and b.due_at is not None for b in boards)
    return is_retrying and not any(b.message and b.shown >= game.revision for b in boards)


def _timed_out(game: Game) -> Game:
    if game.phase is Phase.OPEN and not game.reply_only:
        return with_computer(game)
    if game.turn is None:
        return game.called_off(Phase.EXPIRED)
    if game.awaits_arrival:
        return game.finished(Outcome(game.turn.opponent, Reason.NO_SHOW))
    if game.barely_begun and not game.is_binding:
        return game.finished(Outcome(None, Reason.ABANDONED))
    return game.finished(Outcome(game.turn.opponent, Reason.OUT_OF_TIME))
