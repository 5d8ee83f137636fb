"""Does whatever the database says is waiting: boards, the computer's turns and deadlines."""

import asyncio
import logging
from collections.abc import Mapping

from bot.chat.errands import Errands
from bot.chat.painter import Painter
from bot.chat.platform import Outlet
from bot.service.game import Game
from bot.service.service import Service
from storage.records import Place

log = logging.getLogger(__name__)

ROUND_EVERY = 1.0
BOARDS_A_ROUND = 25
"""For each platform. It keeps a backlog from arriving all at once after an outage."""


class Keeper:
    def __init__(self, service: Service, outlets: Mapping[str, Outlet]) -> None:
        self._service = service
        self._outlets = outlets
        self.painter = Painter(service, outlets)
        self.errands = Errands()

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
        await self._service.deadlines.enforce()
        for game_id in await self._service.computer.waiting_games():
            if ("computer", game_id) not in self.errands:
                self.think(game_id)
        for platform in list(self._outlets):
            for board in await self._service.boards.due(platform, BOARDS_A_ROUND):
                self.paint(board.game_id, board.place)

    async def catch_up(self) -> None:
        await self.make_round()
        await self.errands.finished()

    async def run(self) -> None:
        while True:
            try:
                await self.make_round()
            except Exception:
                log.exception("Could not look for waiting work")
            await asyncio.sleep(ROUND_EVERY)
