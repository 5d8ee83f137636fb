"""Games against the computer, and its turns in them."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from bot.ai import rival
from bot.ai.catalogue import levels_for
from bot.ai.levels import Level
from bot.ai.workers.pool import SearchPool
from bot.ai.workers.queue import DEEPEST_FOR_A_SERVER, QueueFull, Requester
from bot.games.position import Variant
from bot.service.clocks import DAY
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.terms import Terms
from bot.service.refusals import Refusal, StaleControl, Step, WrongPhase, computer_busy
from bot.service.repository import GameRepository, Transaction
from storage.records import GameRecord, Phase

T = TypeVar("T")

ABANDONED_AFTER = 3 * DAY
IN_SIGHT_FOR = 180.0
"""Seconds after a game ends in which its board is probably still on the screen."""


def requester_of(visitor: Visitor) -> Requester:
    return Requester(visitor.place.server_id, visitor.player.id)


@contextmanager
def refusing_when_busy() -> Iterator[None]:
    try:
        yield
    except QueueFull:
        raise computer_busy() from None


_TRY = {
    Level.HARD: Step("Try Hard", "play hard {game}"),
    Level.MASTER: Step("Try Master", "play master {game}"),
    Level.PERFECT: Step("Try Perfect", "play perfect {game}"),
}


def _no_such_level(level: Level, variant: Variant) -> Refusal:
    steps = [_TRY[each] for each in levels_for(variant) if each in _TRY]
    if level is Level.MASTER:
        oware = Step("Play Oware", "play master oware")
        return Refusal("Master plays only Oware.", *steps, oware, game=variant.id)
    return Refusal(
        "Perfect plays only Kalah, Classic and Kihin, without house rules. Try `hard`.",
        *steps,
        game=variant.id,
    )


async def add_solo_game(
    tx: Transaction, record: GameRecord, host: Visitor, pressed_game_id: int | None
) -> Game:
    """Add a game against the computer, in the message of the host's last one if there is one.

    If that message may have scrolled out of sight, it is removed and a new one is posted.
    """
    if record.vote_time:
        await _make_way(tx, host)
        return await tx.add(record, [(host.place, host.thread)])
    last = await tx.game(pressed_game_id) if pressed_game_id else None
    is_theirs = (
        last
        and last.computer
        and not last.is_together
        and last.outcome
        and last.side_held_by(host.player)
    )
    if last and is_theirs and await tx.board(last, host.place):
        return await tx.add_in_place_of(last, record)
    board = await tx.storage.boards.of_last_solo_game(host.player.id, host.place.id, host.thread)
    # A reply-only board can be edited or removed only by a press on it.
    if board and not board.reply_only:
        for last in await tx.sound_games([board.game_id]):
            if tx.now - (last.ended_at or 0) <= IN_SIGHT_FOR:
                return await tx.add_in_place_of(last, record)
            await tx.storage.boards.retire(board.id, remove_at=tx.now)
    return await tx.add(record, [(host.place, host.thread)])


async def _make_way(tx: Transaction, host: Visitor) -> None:
    """A channel plays one game together at a time. One that it has abandoned is called off."""
    if number := await tx.storage.games.played_together_in(host.place.id):
        game = await tx.game(number)
        if game.record.poll or tx.now - (game.record.waiter_seen_at or 0) < ABANDONED_AFTER:
            raise Refusal(
                "This channel is already playing a game together.",
                Step("Show #{number}", "board #{number}"),
                number=number,
            )
        await tx.save(game, game.aborted())


class Computer:
    def __init__(self, repository: GameRepository, pool: SearchPool, dice: random.Random) -> None:
        self._games = repository
        self._pool = pool
        self._dice = dice

    async def start(
        self, host: Visitor, level: Level, terms: Terms, pressed_game_id: int | None = None
    ) -> Game:
        if level not in {*levels_for(terms.variant), Level.RIVAL}:
            raise _no_such_level(level, terms.variant)
        if not self._pool.has_room(host.place.server_id):
            raise computer_busy()
        async with self._games.writing() as tx:
            game = Game(terms.to_record(host, level, self._dice, tx.now)).started()
            game = await add_solo_game(tx, game.record, host, pressed_game_id)
        self._pool.get_ready(terms.variant, level)
        return game

    async def in_background(
        self, job: Callable[[], T], asker: Visitor, solving: Variant | None = None
    ) -> T:
        """Run a job in a worker process, for work that would hold the GIL too long."""
        with refusing_when_busy():
            return await self._pool.in_background(job, requester_of(asker), solving)

    async def waiting_games(self) -> list[int]:
        """The ids of games that await the computer, as many as the search queue may take."""
        async with self._games.reading(snapshot=False) as tx:
            thinking = await tx.storage.games.thinking()
        offered: Counter[int] = Counter()
        found = []
        for game_id, server in thinking.items():
            offered[server] += 1
            if offered[server] <= 2 * DEEPEST_FOR_A_SERVER and self._pool.has_room(server):
                found.append(game_id)
        return found

    async def take_turn(self, game_id: int) -> Game:
        """Move until it is no longer the computer's turn, or leave it for later if it is busy."""
        with suppress(QueueFull):
            while (game := await self._games.game(game_id)).record.thinking:
                # If the game changed during the search, look at it again.
                with suppress(StaleControl, WrongPhase):
                    await self._move(game)
        return game

    async def _move(self, seen: Game) -> None:
        level = seen.level(seen.turn) if seen.turn else None
        assert level is not None
        person = seen.seat(seen.host)
        requester = Requester(person.place.server_id, person.player and person.player.id)
        if seen.record.strength is not None:
            level = rival.level_for_a_move(seen.record.strength, self._dice)
        if level is None:
            move = rival.guess(seen.position, self._dice)
        else:
            move = await self._pool.choose(seen.line, level, self._dice.getrandbits(32), requester)

        def moved(game: Game) -> Game:
            game.expect(Phase.PLAYING, seen.revision)
            return game.after(seen.position.play(move))

        await self._games.change(seen.id, moved)
