"""Starts whatever work the database says is due. Recovering from a crash takes nothing more."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.chat.delivery.boards import GameBoards
from bot.chat.delivery.digests import SeasonDigest
from bot.chat.delivery.leavers import without_leavers
from bot.chat.delivery.notices import PlayerNotice
from bot.chat.delivery.outbox import Outbox, Subject
from bot.chat.delivery.puzzles import DailyPuzzle, SolverCount
from bot.chat.delivery.tasks import KeyedTasks, Work
from bot.chat.delivery.tournaments import TournamentRunner
from bot.chat.platform import Outlet, Undeliverable
from bot.games.catalogue import VARIANTS
from bot.retry import Cooldowns
from bot.service.game import Game
from bot.service.service import Service
from storage.records import Place
from storage.seasons import SeasonRecord

log = logging.getLogger(__name__)

ROUND_EVERY = 1.0
LONGEST_GAP = 5.0
"""Seconds between rounds, or for a platform to answer. Any more, and nobody could have moved."""
PROBE_EVERY = 10.0
ERASE_EVERY = 3600
LOOK_FOR_REPAIRS_EVERY = 60
LOOKED_AT = 200
"""Enough to see past one server's messages while they wait out its rate limit."""
STARTED_A_ROUND = 25
"""Messages of one kind on one platform. It keeps a backlog from arriving all at once."""
SEASONS_A_ROUND = 20

Items = Mapping[Hashable, Work]
Probe = Callable[[], Awaitable[float]]
"""Tries a platform's API, and returns the seconds since the link that brings its requests was last
known to work. Any exception counts as lost contact."""


@dataclass(frozen=True, slots=True)
class Job:
    """One kind of due work. The job and each item run as tasks of their own, and fail alone."""

    name: str
    find: Callable[[], Awaitable[Items]]
    most: int | None = None
    """How many items to start in a round."""
    wait: bool = False
    """Finish its items before the next job looks for work."""


class Scheduler:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self.outlets = outlets
        self.outbox = Outbox(outlets)
        self.tasks = KeyedTasks(service.clock)
        self.tournaments = TournamentRunner(service, self.outbox, self.tasks, self.show)
        self.probes: dict[str, Probe] = {}
        """A platform without one, such as the terminal, works whenever it is connected."""
        self._offline: set[str] = set()
        self._failing: set[str] = set()
        self._done_lately = Cooldowns(service.clock)

    def _jobs(self) -> list[Job]:
        online = list(filter(self.is_online, self.outlets))
        messages = {
            "boards": self._boards,
            "puzzles": self._puzzles,
            "solver counts": self._solver_counts,
            "notices": self._notices,
            "digests": self._digests,
            "cards": self._cards,
        }
        return [
            Job("damaged games", self._damaged_games, wait=True),
            *(Job(f"deadlines on {p}", partial(self._deadlines, p), wait=True) for p in online),
            Job("probes", self._due_probes),
            Job("erasure", self._erasure),
            Job("computer turns", self._computer_turns),
            *(Job(f"tournaments on {p}", partial(self._tournaments, p)) for p in online),
            Job("moderation", self._moderation),
            Job("seasons", self._seasons, SEASONS_A_ROUND),
            *(
                Job(f"{kind} on {platform}", partial(find, platform), STARTED_A_ROUND)
                for platform in self.outlets
                for kind, find in messages.items()
            ),
        ]

    async def _deadlines(self, platform: str) -> Items:
        deadlines = self._service.deadlines
        if platform not in self.probes:
            deadlines.note_heard(platform, self._service.clock())
        overdue = await deadlines.overdue(platform) if self.is_online(platform) else []
        return {("deadline", game): partial(deadlines.expire, game, platform) for game in overdue}

    async def _due_probes(self) -> Items:
        if "probes" in self._done_lately:
            return {}
        self._done_lately.start("probes", PROBE_EVERY)
        return {("probe", platform): partial(self._probe, platform) for platform in self.probes}

    async def _probe(self, platform: str) -> None:
        if platform in self._offline:
            return
        clock, deadlines = self._service.clock, self._service.deadlines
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
        damaged, items = self._service.damaged, dict[Hashable, Work]()
        if self._service.games.damaged:
            items["set aside"] = damaged.set_aside
        if "repairs" not in self._done_lately:
            self._done_lately.start("repairs", LOOK_FOR_REPAIRS_EVERY)
            items["repaired games"] = damaged.resume_repaired
        return items

    async def _erasure(self) -> Items:
        if "erasure" in self._done_lately:
            return {}
        self._done_lately.start("erasure", ERASE_EVERY)
        return {"departed servers": self._service.privacy.erase_departed}

    async def _computer_turns(self) -> Items:
        waiting = await self._service.computer.waiting_games()
        return {("computer", game): partial(self._take_turn, game) for game in waiting}

    async def _boards(self, platform: str) -> Items:
        due = await self._service.boards.due(platform, LOOKED_AT)
        return self._deliveries(self.boards_of(board.game_id, board.place) for board in due)

    async def _puzzles(self, platform: str) -> Items:
        """A puzzle is made once for all channels, so that a failure is also retried only once."""
        puzzles, items = self._service.puzzles, dict[Hashable, Work]()
        wanting: dict[tuple[str, str], list[Place]] = {}
        for place in await puzzles.places_waiting(platform, LOOKED_AT):
            wish = place.settings.daily_puzzle or "", place.settings.zone
            wanting.setdefault(wish, []).append(place)
        for (game, zone), places in wanting.items():
            if await puzzles.is_made(VARIANTS[game], zone):
                items |= self._deliveries(
                    DailyPuzzle(self._service, self.outbox, p) for p in places
                )
            else:
                making = partial(puzzles.todays, VARIANTS[game], zone)
                items = {("make", game, puzzles.today(zone)): making, **items}
        return items

    async def _solver_counts(self, platform: str) -> Items:
        places = await self._service.puzzles.places_with_stale_posts(platform, LOOKED_AT)
        return self._deliveries(SolverCount(self._service, self.outbox, each) for each in places)

    async def _tournaments(self, platform: str) -> Items:
        runner, items = self.tournaments, dict[Hashable, Work]()
        for each in await self._service.rounds.due(platform):
            items["tournament", each.id] = partial(runner.advance, each.id, each.place)
        for each in await self._service.seating.waiting(platform):
            items["seating", each.place.id] = partial(runner.seat, each.place)
        return items

    async def _cards(self, platform: str) -> Items:
        due = await self._service.cards.due(platform, LOOKED_AT)
        return self._deliveries(self.tournaments.posts_of(each, platform) for each in due)

    async def _moderation(self) -> Items:
        voiding = self._service.voiding
        servers = await voiding.servers_waiting()
        return {("moderation", server): partial(voiding.catch_up, server) for server in servers}

    async def _seasons(self) -> Items:
        seasons = self._service.seasons
        return {
            ("season", each.place.id, each.period, each.first_day): partial(self._close, each)
            for each in await seasons.ended(LOOKED_AT)
        }

    async def _close(self, season: SeasonRecord) -> None:
        seasons, outlet = self._service.seasons, self.outlets.get(season.place.platform)
        contenders = partial(seasons.contenders, season)
        await without_leavers(self._service, outlet, season.place, contenders, list)
        await seasons.close(season)

    async def _digests(self, platform: str) -> Items:
        due = await self._service.seasons.to_post(platform, LOOKED_AT)
        return self._deliveries(SeasonDigest(self._service, self.outbox, each) for each in due)

    async def _notices(self, platform: str) -> Items:
        due = await self._service.notices.due(platform, LOOKED_AT)
        return self._deliveries(self._notice(notice_id, platform) for notice_id in due)

    def _notice(self, notice_id: int, platform: str) -> PlayerNotice:
        return PlayerNotice(self._service, self.outbox, notice_id, platform, self.show)

    def _deliveries(self, subjects: Iterable[Subject[Any]]) -> Items:
        return {subject.key: partial(self.outbox.deliver, subject) for subject in subjects}

    async def run(self) -> None:
        self._service.deadlines.longest_gap = LONGEST_GAP
        while True:
            await self.run_due_jobs()
            await asyncio.sleep(ROUND_EVERY)

    async def run_due_jobs(self) -> None:
        for job in self._jobs():
            if not self.tasks.is_backing_off(job.name):
                await asyncio.wait([self.tasks.start(job.name, partial(self._start_items, job))])

    async def _start_items(self, job: Job) -> None:
        items = await job.find()
        free = list(filter(self.tasks.is_free, items))[: job.most]
        started = [self.tasks.start(key, items[key]) for key in free]
        if started and job.wait:
            await asyncio.wait(started)

    async def catch_up(self) -> None:
        """Do all that is due now. A computer's move in one round may make a notice due."""
        await asyncio.gather(*map(self._probe, self.probes))
        self._done_lately.start("probes", PROBE_EVERY)
        for _ in range(2):
            await self.run_due_jobs()
            await self.tasks.finished()

    def is_online(self, platform: str) -> bool:
        return platform in self.outlets and platform not in self._offline | self._failing

    def note_connection(self, platform: str, *, online: bool) -> None:
        """While a platform can't deliver presses, its players' clocks stand still."""
        if online:
            self._offline.discard(platform)
        else:
            self._offline.add(platform)
            self._service.deadlines.note_lost(platform)

    def boards_of(self, game_id: int, place: Place) -> GameBoards:
        return GameBoards(self._service, self.outbox, game_id, place)

    def show(self, game_id: int, place: Place) -> asyncio.Task[None]:
        """Update the game's boards there now, without waiting for the next round."""
        boards = self.boards_of(game_id, place)
        return self.tasks.start(boards.key, partial(self.outbox.deliver, boards))

    def show_everywhere(self, game: Game) -> dict[int, asyncio.Task[None]]:
        """By place id. Each place is a task of its own, so one's outage doesn't hold up another."""
        return {place.id: self.show(game.id, place) for place in game.places}

    async def notify(self, game: Game, platform: str) -> list[asyncio.Task[None]]:
        """Send the game's due notices now, without waiting for the next round."""
        due = await self._service.notices.due_in(game.id)
        sending = self._deliveries(self._notice(notice_id, platform) for notice_id in due)
        return [self.tasks.start(key, work) for key, work in sending.items()]

    def think(self, game_id: int) -> asyncio.Task[None]:
        """Start the computer's turn now."""
        return self.tasks.start(("computer", game_id), partial(self._take_turn, game_id))

    async def _take_turn(self, game_id: int) -> None:
        game = await self._service.computer.take_turn(game_id)
        if game.next_leg_id:
            game = await self._service.games.game(game.next_leg_id)
            if game.awaits_computer:
                self.think(game.id)
        await asyncio.wait(self.show_everywhere(game).values())
