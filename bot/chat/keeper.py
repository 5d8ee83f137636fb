"""Does whatever the database says is waiting: boards, turns, deadlines and notices."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial

from bot.chat.errands import Errands
from bot.chat.messenger import send_notice
from bot.chat.painter import Painter
from bot.chat.platform import Outlet
from bot.service.game import Game
from bot.service.service import Service
from storage.records import Place

log = logging.getLogger(__name__)

ROUND_EVERY = 1.0
ERASE_EVERY = 3600
LONGEST_SETBACK = 300
BOARDS_A_ROUND = 25
"""For each platform. It keeps a backlog from arriving all at once after an outage."""


class Keeper:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self.outlets = outlets
        self.painter = Painter(service, outlets)
        self.errands = Errands()
        self._next_erasure = 0.0
        self._setbacks: dict[int, tuple[int, float]] = {}
        """For a game whose search keeps failing: how often, and when to try again."""

    def paint(self, game_id: int, place: Place) -> asyncio.Task[None]:
        return self.errands.start(
            ("board", game_id, place.id), lambda: self.painter.paint(game_id, place)
        )

    def paint_everywhere(self, game: Game) -> dict[int, asyncio.Task[None]]:
        """By place id. Each place is a task of its own, so one's outage doesn't hold up another."""
        return {place.id: self.paint(game.id, place) for place in game.places}

    def think(self, game_id: int) -> asyncio.Task[None]:
        async def take_turn() -> None:
            failures, _ = self._setbacks.get(game_id, (0, 0.0))
            try:
                game = await self._service.computer.take_turn(game_id)
            except Exception:
                retry_at = self._service.clock() + min(2**failures, LONGEST_SETBACK)
                self._setbacks[game_id] = (min(failures + 1, 16), retry_at)
                raise
            self._setbacks.pop(game_id, None)
            await asyncio.wait(self.paint_everywhere(game).values())

        return self.errands.start(("computer", game_id), take_turn)

    async def make_round(self) -> None:
        """Start all the work that is due. Recovering from a crash takes nothing more."""
        for platform in list(self.outlets):
            await self._service.deadlines.enforce(platform)
        if self._service.clock() >= self._next_erasure:
            self._next_erasure = self._service.clock() + ERASE_EVERY
            self.errands.start("erasure", self._service.privacy.erase_departed)
        waiting = await self._service.computer.waiting_games()
        self._setbacks = {each: self._setbacks[each] for each in self._setbacks.keys() & waiting}
        for game_id in waiting:
            _, retry_at = self._setbacks.get(game_id, (0, 0.0))
            if ("computer", game_id) not in self.errands and retry_at <= self._service.clock():
                self.think(game_id)
        for platform in list(self.outlets):
            for board in await self._service.boards.due(platform, BOARDS_A_ROUND):
                self.paint(board.game_id, board.place)
            for notice in await self._service.notices.due(platform, BOARDS_A_ROUND):
                if ("notice", notice) not in self.errands:
                    send = partial(send_notice, self._service, self.outlets, notice)
                    self.errands.start(("notice", notice), send)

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
