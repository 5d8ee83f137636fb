"""Many games whose players press at a set rate, and how long they had to wait."""

import asyncio
import itertools
import time
from collections import deque
from dataclasses import dataclass, field

from harness.faults.players import board_offering, guest_at, mover_at
from harness.faults.waiting import until, within

LIMIT = 3.0
"""Seconds that both platforms allow for an acknowledgement."""
GRACE_SECONDS = 30.0
"""Seconds after an interval in which its boards may still arrive."""
STARTED_AT_ONCE = 20
OPENING_MOVES = 6


@dataclass
class Interval:
    seconds: float = 0.0
    moves: int = 0
    shown: int = 0
    """Of the moves, those whose boards had come, with their pictures, when the interval ended."""
    animated: int = 0
    repeats: int = 0
    """Presses of a board that had yet to catch up, made only when every board was behind."""
    acknowledgements: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)
    unanswered: int = 0

    @property
    def missed(self):
        return self.unanswered + sum(took > LIMIT for took in self.acknowledgements)


class Table:
    """A channel in which one game follows another."""

    def __init__(self, deployment, platform, ready):
        self.room = platform.room()
        self.board = None
        self.pressed = None
        """The interval, instant and control of the move that has yet to show."""
        self._deployment = deployment
        self._ready = ready
        self._host = platform.person()
        self._dice = deployment.dice(self._host)
        self.room.watchers.append(self._notice)

    def challenge(self):
        platform = self.room.platform
        self._deliver_with_retries(
            lambda: platform.command(self.room, self._host, "challenge", user=platform.person())
        )

    def _deliver_with_retries(self, make_act):
        async def deliver():
            while True:
                await self.room.platform.deliver(act := make_act())
                if act.acknowledged:
                    return
                await asyncio.sleep(1)

        self._deployment.spawn(deliver())

    def _notice(self, seen):
        if not seen.game or (self.board and seen.game < self.board.game):
            return
        earlier, self.board = self.board, seen
        if earlier and seen.controls == earlier.controls:
            return  # a notice may have moved it to a new message
        if self.pressed:
            (interval, pressed_at, _), self.pressed = self.pressed, None
            if seen.picture:
                interval.animated += seen.picture.endswith(".gif")
                interval.boards.append(time.monotonic() - pressed_at)
        if seen.offers("move"):
            self._ready.append(self)
        elif accepts := seen.offers("accept"):
            self._deliver_with_retries(
                lambda: self.room.platform.press(seen, guest_at(seen), accepts[0])
            )
        else:
            self.challenge()

    def move(self, interval):
        interval.moves += 1
        self.pressed = interval, time.monotonic(), self._dice.choice(self.board.offers("move"))
        self.press(interval)

    def press(self, interval):
        act = self.room.platform.press(self.board, mover_at(self.board), self.pressed[2])
        interval.unanswered += 1
        self._deployment.spawn(_time_acknowledgement(act, interval))


async def _time_acknowledgement(act, interval):
    await act.room.platform.deliver(act)
    await within(GRACE_SECONDS, lambda: act.raw.took is not None)
    if act.raw.took is not None:
        interval.unanswered -= 1
        interval.acknowledgements.append(act.raw.took)


class LoadGenerator:
    def __init__(self, deployment, platforms=()):
        self._deployment = deployment
        self._ready = {platform: deque() for platform in platforms or deployment.platforms}
        self._tables = {platform: [] for platform in self._ready}
        self._dice = deployment.dice("load")

    async def start_games(self, games):
        def waiting():
            return sum(
                len(self._tables[platform]) - len(self._ready[platform]) for platform in self._ready
            )

        for platform in itertools.islice(itertools.cycle(self._ready), games):
            self._tables[platform].append(
                table := Table(self._deployment, platform, self._ready[platform])
            )
            table.challenge()
            await until(lambda: waiting() < STARTED_AT_ONCE, "games begin")
        await until(lambda: not waiting(), "every game begins")

    async def press_at(self, rate, seconds):
        """The platforms take turns. No press waits for an earlier one to be answered."""
        interval, began = Interval(), time.monotonic()
        for number, platform in zip(range(int(rate * seconds)), itertools.cycle(self._ready)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            if ready := self._ready[platform]:
                # At random, or the games would keep in step and all end together.
                ready.rotate(self._dice.randrange(len(ready)))
                ready.popleft().move(interval)
            elif behind := [table for table in self._tables[platform] if table.pressed]:
                interval.repeats += 1
                self._dice.choice(behind).press(interval)
        interval.seconds = max(seconds, time.monotonic() - began)
        interval.shown = len(interval.boards)
        return interval

    async def settle(self, interval):
        await within(
            GRACE_SECONDS,
            lambda: len(interval.boards) == interval.moves and not interval.unanswered,
        )


async def keep_a_search_waiting(deployment):
    """Other levels answer in milliseconds. Perfect takes seconds, just out of its opening book."""
    platform = deployment.discord
    while True:
        room, who = platform.room(), platform.person()
        dice, last = deployment.dice(who), None
        act = platform.command(room, who, "play", level="perfect")
        for _ in range(OPENING_MOVES):
            await platform.deliver(act)
            if not act.acknowledged:
                break
            while (board := board_offering(room, "move")) in (None, last):
                if board_offering(room, "rematch"):
                    break
                await asyncio.sleep(0.1)
            if board is None:
                break
            act, last = platform.press(board, who, dice.choice(board.offers("move"))), board
