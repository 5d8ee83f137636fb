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
LAST_CALL = 30.0
"""Seconds after a spell in which its boards may still arrive."""
SEATED_AT_ONCE = 20
OPENING_MOVES = 6


@dataclass
class Spell:
    seconds: float = 0.0
    moves: int = 0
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

    def __init__(self, stage, site, ready):
        self.room = site.room()
        self.board = None
        self.pressed = None
        """The spell, instant and control of the move that has yet to show."""
        self._stage = stage
        self._ready = ready
        self._host = site.person()
        self._dice = stage.dice(self._host)
        self.room.watchers.append(self._notice)

    def challenge(self):
        site = self.room.site
        self._insist(lambda: site.command(self.room, self._host, "challenge", user=site.person()))

    def _insist(self, make_act):
        async def deliver():
            while True:
                await self.room.site.deliver(act := make_act())
                if act.acknowledged:
                    return
                await asyncio.sleep(1)

        self._stage.spawn(deliver())

    def _notice(self, seen):
        if not seen.game or (self.board and seen.controls == self.board.controls):
            return
        self.board = seen
        if self.pressed:
            (spell, pressed_at, _), self.pressed = self.pressed, None
            if seen.has_picture:
                spell.boards.append(time.monotonic() - pressed_at)
        if seen.offers("move"):
            self._ready.append(self)
        elif accepts := seen.offers("accept"):
            self._insist(lambda: self.room.site.press(seen, guest_at(seen), accepts[0]))
        else:
            self.challenge()

    def move(self, spell):
        spell.moves += 1
        self.pressed = spell, time.monotonic(), self._dice.choice(self.board.offers("move"))
        self.press(spell)

    def press(self, spell):
        act = self.room.site.press(self.board, mover_at(self.board), self.pressed[2])
        spell.unanswered += 1
        self._stage.spawn(_time_acknowledgement(act, spell))


async def _time_acknowledgement(act, spell):
    await act.room.site.deliver(act)
    await within(LAST_CALL, lambda: act.raw.took is not None)
    if act.raw.took is not None:
        spell.unanswered -= 1
        spell.acknowledgements.append(act.raw.took)


class Crowd:
    def __init__(self, stage):
        self._stage = stage
        self._ready = {site: deque() for site in stage.sites}
        self._tables = {site: [] for site in stage.sites}
        self._dice = stage.dice("crowd")

    async def seat(self, games):
        def waiting():
            return sum(len(self._tables[site]) - len(self._ready[site]) for site in self._ready)

        for site in itertools.islice(itertools.cycle(self._ready), games):
            self._tables[site].append(table := Table(self._stage, site, self._ready[site]))
            table.challenge()
            await until(lambda: waiting() < SEATED_AT_ONCE, "games begin")
        await until(lambda: not waiting(), "every game begins")

    async def press_on(self, rate, seconds):
        """The platforms take turns. No press waits for an earlier one to be answered."""
        spell, began = Spell(), time.monotonic()
        for number, site in zip(range(int(rate * seconds)), itertools.cycle(self._ready)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            if ready := self._ready[site]:
                # At random, or the games would keep in step and all end together.
                ready.rotate(self._dice.randrange(len(ready)))
                ready.popleft().move(spell)
            elif behind := [table for table in self._tables[site] if table.pressed]:
                spell.repeats += 1
                self._dice.choice(behind).press(spell)
        spell.seconds = max(seconds, time.monotonic() - began)
        return spell

    async def settle(self, spell):
        await within(LAST_CALL, lambda: len(spell.boards) == spell.moves and not spell.unanswered)


async def keep_a_search_waiting(stage):
    """Other levels answer in milliseconds. Perfect takes seconds, just out of its opening book."""
    site = stage.discord
    while True:
        room, who = site.room(), site.person()
        dice, last = stage.dice(who), None
        act = site.command(room, who, "play", level="perfect")
        for _ in range(OPENING_MOVES):
            await site.deliver(act)
            if not act.acknowledged:
                break
            while (board := board_offering(room, "move")) in (None, last):
                if board_offering(room, "rematch"):
                    break
                await asyncio.sleep(0.1)
            if board is None:
                break
            act, last = site.press(board, who, dice.choice(board.offers("move"))), board
