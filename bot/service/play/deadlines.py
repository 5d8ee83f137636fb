"""Acts on the deadlines that have passed.

One rule decides who is late: time counts against a player only once the bot knows that they could
have used it. So a deadline passes only when the platform has been heard from after it. If the bot
loses touch, whatever the cause, everyone gets back the time since it was last in touch. And if it
loses a request in the last minute of someone's clock, they get one more minute.
"""

import math
from collections import Counter
from dataclasses import dataclass

from cachetools import LRUCache

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.clocks import LEFT_AFTER_A_FAILURE, with_time_given_back
from bot.service.game import Game
from bot.service.play.open_tables import with_computer
from bot.service.repository import GameRepository, Transaction
from storage.errors import StorageError
from storage.records import Phase

BATCH = 100
STORE_EVERY = 10.0
"""Seconds between the heartbeats that are stored, for the next start to go by."""
JITTER = 2.0
"""Seconds by which the system's clock may go back unremarked."""
FAILURES_REMEMBERED = 10_000


@dataclass(slots=True)
class Contact:
    """An unbroken stretch in which the bot has been in touch with a platform."""

    heard_at: float
    """People there are known to have been able to move until then."""
    beat_at: float
    stored_at: float


class Deadlines:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository
        self._contacts: dict[str, Contact] = {}
        self._losses: Counter[str] = Counter()
        self._failed_at = LRUCache[tuple[str, str], float](FAILURES_REMEMBERED)
        self.longest_gap = math.inf
        """A caller that beats steadily sets this. A longer gap is then a stall, or a clock jump."""

    def note_heard(self, platform: str, at: float) -> None:
        """Record that the platform could deliver a move, and take the answer, at that time."""
        if contact := self._unbroken(platform, self._games.clock()):
            contact.heard_at = max(contact.heard_at, at)

    def note_lost(self, platform: str) -> None:
        """Record an outage. The next heartbeat gives back the time since the last contact."""
        self._contacts.pop(platform, None)
        self._losses[platform] += 1

    def note_failure(self, platform: str, user: str) -> None:
        """Record that the bot just lost a request of this person's, perhaps a move."""
        self._failed_at[platform, user] = self._games.clock()

    def has_passed(self, platform: str, deadline: float) -> bool:
        """Whether people on that platform are known to have had all their time."""
        contact = self._unbroken(platform, self._games.clock())
        return contact is not None and deadline <= contact.heard_at

    def _unbroken(self, platform: str, now: float) -> Contact | None:
        contact = self._contacts.get(platform)
        return contact if contact and -JITTER <= now - contact.beat_at <= self.longest_gap else None

    async def overdue(self, platform: str) -> list[int]:
        """The games whose deadlines have passed.

        Call this often, and only while the platform is being served: it is the heartbeat.
        """
        now = self._games.clock()
        contact = self._unbroken(platform, now)
        if contact and now - contact.stored_at < STORE_EVERY:
            contact.beat_at = now
        else:
            contact = await self._store_beat(platform)
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.timers.overdue(platform, contact.heard_at, BATCH)

    async def _store_beat(self, platform: str) -> Contact:
        losses = self._losses[platform]
        try:
            async with self._games.writing() as tx:
                if (contact := self._unbroken(platform, tx.now)) is None:
                    await self._give_back(tx, platform)
                heard_at = contact.heard_at if contact else tx.now
                await tx.storage.timers.beat(platform, heard_at)
        except StorageError:
            self.note_lost(platform)  # no move can have been saved either
            raise
        contact = Contact(heard_at, beat_at=tx.now, stored_at=tx.now)
        if self._losses[platform] == losses:
            self._contacts[platform] = contact
        return contact

    async def _give_back(self, tx: Transaction, platform: str) -> None:
        timers, broken = tx.storage.timers, self._contacts.get(platform)
        stopped = broken.heard_at if broken else await timers.last_heartbeat(platform)
        if stopped is None and self.longest_gap == math.inf:
            return  # a caller that beats only now and then may simply not have begun
        if stopped and stopped - tx.now > JITTER:
            changed = await timers.bring_forward(platform, stopped, tx.now)
        else:
            changed = await timers.postpone(platform, stopped or 0.0, tx.now)
        await timers.retry_messages(platform, tx.now)
        for game_id in changed:
            await tx.storage.boards.redraw(game_id, tx.now, given_up_too=False)

    async def expire(self, game_id: int, platform: str) -> None:
        """End an overdue game or offer, unless a move or an outage has come since it was found."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            if game.deadline is None or not self.has_passed(platform, game.deadline):
                return
            failed_at = self._last_failure_in(game)
            if failed_at + LEFT_AFTER_A_FAILURE > game.deadline:
                # The trouble may have lasted until now, as when no game could be saved.
                await tx.save(game, with_time_given_back(game, failed_at, tx.now), visible=False)
                await tx.storage.boards.redraw(game_id, tx.now)
            else:
                await tx.save(game, _timed_out(game))

    def _last_failure_in(self, game: Game) -> float:
        """When the bot last failed someone who stands to lose this game on time."""
        seats = (game.seat(side) for side in Side if side in {game.turn, game.awaited})
        people = ((seat.place.platform, seat.player.user) for seat in seats if seat.player)
        return max((self._failed_at.get(each, 0.0) for each in people), default=0.0)


def _timed_out(game: Game) -> Game:
    if game.phase is Phase.OPEN and not game.reply_only:
        return with_computer(game)
    if game.turn is None:
        return game.called_off(Phase.EXPIRED)
    if game.awaits_arrival or game.awaited:
        return game.missed()
    if game.barely_begun and not game.is_binding:
        return game.finished(Outcome(None, Reason.ABANDONED))
    return game.finished(Outcome(game.turn.opponent, Reason.OUT_OF_TIME))
