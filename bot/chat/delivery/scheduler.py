"""Starts whatever work the database says is due. Recovering from a crash takes nothing more."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.chat.delivery.boards import GameBoards
from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.notices import PlayerNotice
from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.delivery.tasks import KeyedTasks, Work
from bot.chat.platform import Outlet, Undeliverable
from bot.retry import Cooldowns
from bot.service.game import Game
from bot.service.service import Service
from storage.records import Place

log = logging.getLogger(__name__)

ROUND_EVERY = 1.0
LONGEST_GAP = 5.0
"""Seconds between rounds, or for a platform to answer. Any more, and nobody could have moved."""
PROBE_EVERY = 10.0
LOOK_FOR_REPAIRS_EVERY = 60
LOOKED_AT = 200
"""Enough to see past one server's messages while they wait out its rate limit."""
STARTED_A_ROUND = 25
"""Messages of one kind on one platform. It keeps a backlog from arriving all at once."""

Items = Mapping[Hashable, Work]
Probe = Callable[[], Awaitable[float]]
"""Tries a platform's API, and returns the seconds since the link that brings its requests was last
known to work. Any exception counts as lost contact."""


@dataclass(frozen=True, slots=True)
class Job:
    """One kind of due work. The job and each item run as tasks of their own, and fail alone."""

    name: str
    find: Callable[["Scheduler"], Awaitable[Items]]
    most: int | None = None
    """How many items to start in a round."""
    every: float = 0
    """Seconds between looks for work, if not in every round."""
    wait: bool = False
    """Finish its items before the next job looks for work."""


@dataclass(frozen=True, slots=True)
class PlatformJob:
    """A job that runs separately for each connected platform, so one's outage delays no other."""

    name: str
    find: Callable[["Scheduler", str], Awaitable[Items]]
    most: int | None = STARTED_A_ROUND
    wait: bool = False

    def on(self, platform: str) -> Job:
        name = f"{self.name} on {platform}"
        return Job(
            name, lambda scheduler: self.find(scheduler, platform), self.most, wait=self.wait
        )


class Scheduler:
    def __init__(
        self,
        service: Service,
        outlets: Mapping[str, Outlet],
        screens: GameScreens,
        jobs: Iterable[Job | PlatformJob],
    ) -> None:
        self.service = service
        self._screens = screens
        self.outlets = outlets
        self.outbox = Outbox(outlets)
        self.tasks = KeyedTasks(service.clock)
        self.probes: dict[str, Probe] = {}
        """A platform without one, such as the terminal, works whenever it is connected."""
        self._offline: set[str] = set()
        self._failing: set[str] = set()
        self._done_lately = Cooldowns(service.clock)
        self._items_started = 0
        self._jobs = (
            Job("damaged games", Scheduler._damaged_games, wait=True),
            Job("repairs", Scheduler._repairs, every=LOOK_FOR_REPAIRS_EVERY, wait=True),
            PlatformJob("deadlines", Scheduler._deadlines, most=None, wait=True),
            Job("probes", Scheduler._due_probes, every=PROBE_EVERY),
            Job("computer turns", Scheduler._computer_turns),
            PlatformJob("boards", Scheduler._boards),
            PlatformJob("notices", Scheduler._notices),
            *jobs,
        )

    async def _deadlines(self, platform: str) -> Items:
        deadlines = self.service.deadlines
        if not self.is_online(platform):
            return {}
        if platform not in self.probes:
            deadlines.note_heard(platform, self.service.clock())
        overdue = await deadlines.overdue(platform)
        return {("deadline", game): partial(deadlines.expire, game, platform) for game in overdue}

    async def _due_probes(self) -> Items:
        return {("probe", platform): partial(self._probe, platform) for platform in self.probes}

    async def _probe(self, platform: str) -> None:
        if platform in self._offline:
            return
        clock, deadlines = self.service.clock, self.service.deadlines
        began = clock()
        try:
            silence = await self.probes[platform]()
        except Exception as error:
            if not isinstance(error, Undeliverable) and platform not in self._failing:
                log.exception("Could not try %s", platform.title())
            silence = None
        if silence is not None and abs(clock() - began) <= LONGEST_GAP:
            self._failing.discard(platform)
            deadlines.note_heard(platform, clock() - silence)
        elif platform not in self._failing:
            log.warning("%s isn't answering, so its clocks stand still", platform.title())
            self._failing.add(platform)
            deadlines.note_lost(platform)

    async def _damaged_games(self) -> Items:
        return {"set aside": self.service.damaged.set_aside} if self.service.games.damaged else {}

    async def _repairs(self) -> Items:
        return {"repaired games": self.service.damaged.resume_repaired}

    async def _computer_turns(self) -> Items:
        waiting = await self.service.computer.waiting_games()
        return {("computer", game): partial(self._take_turn, game) for game in waiting}

    async def _boards(self, platform: str) -> Items:
        due = await self.service.boards.due(platform, LOOKED_AT)
        return self.deliveries(self.boards_of(board.game_id, board.place) for board in due)

    async def _notices(self, platform: str) -> Items:
        due = await self.service.notices.due(platform, LOOKED_AT)
        return self.deliveries(self._notice(notice_id, platform) for notice_id in due)

    def _notice(self, notice_id: int, platform: str) -> PlayerNotice:
        return PlayerNotice(
            self.service, self.outbox, self._screens, notice_id, platform, self.show
        )

    def deliveries(self, subjects: Iterable[Subject[Any]]) -> Items:
        """The work of sending these subjects' messages."""
        return {subject.key: partial(self.outbox.deliver, subject) for subject in subjects}

    async def run(self) -> None:
        self.service.deadlines.longest_gap = LONGEST_GAP
        while True:
            await self.run_due_jobs()
            await asyncio.sleep(ROUND_EVERY)

    async def run_due_jobs(self) -> None:
        for each in self._jobs:
            for job in [each] if isinstance(each, Job) else [*map(each.on, self.outlets)]:
                if not (job.name in self._done_lately or self.tasks.is_backing_off(job.name)):
                    starting = partial(self._start_items, job)
                    await asyncio.wait([self.tasks.start(job.name, starting)])

    async def _start_items(self, job: Job) -> None:
        if job.every:
            self._done_lately.start(job.name, job.every)
        items = await job.find(self)
        free = list(filter(self.tasks.is_free, items))[: job.most]
        started = [self.tasks.start(key, items[key]) for key in free]
        self._items_started += len(started)
        if started and job.wait:
            await asyncio.wait(started)

    async def catch_up(self) -> None:
        """Do all that is due now. A computer's move in one round may make a notice due."""
        await asyncio.gather(*map(self._probe, self.probes))
        self._done_lately.start("probes", PROBE_EVERY)
        for _ in range(2):
            before, was_busy = self._items_started, self.tasks.is_busy
            await self.run_due_jobs()
            await self.tasks.finished()
            if self._items_started == before and not was_busy:
                return

    def is_online(self, platform: str) -> bool:
        return platform in self.outlets and platform not in self._offline | self._failing

    def note_connection(self, platform: str, *, online: bool) -> None:
        """Record whether a platform can deliver presses. While it can't, its clocks stand still."""
        if online:
            self._offline.discard(platform)
        else:
            self._offline.add(platform)
            self.service.deadlines.note_lost(platform)

    def deliver(self, subject: Subject[Any]) -> asyncio.Task[None]:
        """Send the subject's messages now, without waiting for the next round."""
        return self.tasks.start(subject.key, partial(self.outbox.deliver, subject))

    def boards_of(self, game_id: int, place: Place) -> GameBoards:
        return GameBoards(self.service, self.outbox, self._screens, game_id, place)

    def show(self, game_id: int, place: Place) -> asyncio.Task[None]:
        """Update the game's boards there now."""
        return self.deliver(self.boards_of(game_id, place))

    def show_everywhere(self, game: Game) -> dict[int, asyncio.Task[None]]:
        """Update the game's boards, with a task for each place id, so no outage delays another."""
        return {place.id: self.show(game.id, place) for place in game.places}

    async def notify(self, game: Game, platform: str) -> list[asyncio.Task[None]]:
        """Send the game's due notices now, without waiting for the next round."""
        due = await self.service.notices.due_in(game.id)
        return [self.deliver(self._notice(notice_id, platform)) for notice_id in due]

    def think(self, game_id: int) -> asyncio.Task[None]:
        """Start the computer's turn now."""
        return self.tasks.start(("computer", game_id), partial(self._take_turn, game_id))

    async def _take_turn(self, game_id: int) -> None:
        game = await self.service.computer.take_turn(game_id)
        if game.next_leg_id:
            game = await self.service.games.game(game.next_leg_id)
            if game.awaits_computer:
                self.think(game.id)
        await asyncio.wait(self.show_everywhere(game).values())
