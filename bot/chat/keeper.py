"""Does whatever the database says is waiting: boards, turns, deadlines and notices."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial

from bot.chat.crier import post_puzzles
from bot.chat.errands import Errands
from bot.chat.messenger import Messenger
from bot.chat.painter import Painter
from bot.chat.platform import Outlet
from bot.service.game import Game
from bot.service.service import Service
from storage.records import Place

log = logging.getLogger(__name__)

ROUND_EVERY = 1.0
ERASE_EVERY = 3600
BOARDS_LOOKED_AT = 200
"""Enough to see past one server's boards while they wait out its rate limit."""
STARTED_A_ROUND = 25
"""For each platform. It keeps a backlog from arriving all at once after an outage."""


class Keeper:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self.outlets = outlets
        self.painter = Painter(service, outlets)
        self.errands = Errands(service.clock)
        self._messenger = Messenger(service, outlets)
        self._offline: set[str] = set()
        self._next_erasure = 0.0

    def is_online(self, platform: str) -> bool:
        return platform in self.outlets and platform not in self._offline

    def note_connection(self, platform: str, *, online: bool) -> None:
        """While a platform can't deliver presses, its players' clocks stand still."""
        if online:
            self._offline.discard(platform)
        else:
            self._offline.add(platform)
            self._service.deadlines.pause(platform)

    def paint(self, game_id: int, place: Place) -> asyncio.Task[None]:
        return self.errands.start(
            ("board", game_id, place.id), lambda: self.painter.paint(game_id, place)
        )

    def paint_everywhere(self, game: Game) -> dict[int, asyncio.Task[None]]:
        """By place id. Each place is a task of its own, so one's outage doesn't hold up another."""
        return {place.id: self.paint(game.id, place) for place in game.places}

    def think(self, game_id: int) -> asyncio.Task[None]:
        async def take_turn() -> None:
            game = await self._service.computer.take_turn(game_id)
            await asyncio.wait(self.paint_everywhere(game).values())

        return self.errands.start(("computer", game_id), take_turn)

    async def make_round(self) -> None:
        """Start all the work that is due. Recovering from a crash takes nothing more."""
        service, errands = self._service, self.errands
        for platform in list(filter(self.is_online, self.outlets)):
            if errands.is_free(key := ("deadlines", platform)):
                await asyncio.wait(
                    [errands.start(key, partial(service.deadlines.enforce, platform))]
                )
        if service.clock() >= self._next_erasure:
            self._next_erasure = service.clock() + ERASE_EVERY
            errands.start("erasure", service.privacy.erase_departed)
        for game_id in await service.computer.waiting_games():
            if errands.is_free(("computer", game_id)):
                self.think(game_id)
        for platform in list(self.outlets):
            await self._catch_up_on(platform)

    async def _catch_up_on(self, platform: str) -> None:
        service, errands = self._service, self.errands
        due = await service.boards.due(platform, BOARDS_LOOKED_AT)
        free = [board for board in due if errands.is_free(("board", board.game_id, board.place.id))]
        for board in free[:STARTED_A_ROUND]:
            self.paint(board.game_id, board.place)
        if errands.is_free(("puzzles", platform)):
            post = partial(post_puzzles, service, platform, self.outlets[platform])
            errands.start(("puzzles", platform), post)
        for notice in await service.notices.due(platform, STARTED_A_ROUND):
            if errands.is_free(key := ("notice", notice)):
                errands.start(key, partial(self._messenger.send, notice))

    async def catch_up(self) -> None:
        """Two rounds, because a computer's move in the first may make a notice due."""
        for _ in range(2):
            await self.make_round()
            await self.errands.finished()

    async def run(self) -> None:
        while True:
            try:
                await self.make_round()
            except Exception:
                log.exception("Could not look for waiting work")
            await asyncio.sleep(ROUND_EVERY)
