"""Sets a damaged game aside, so that it holds up no other, until it is repaired or called off."""

import logging
from contextlib import suppress

from bot.service.people import Visitor
from bot.service.refusals import DamagedGame, NoSuchGame
from bot.service.repository import GameRepository

log = logging.getLogger(__name__)


class DamagedGames:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def set_aside(self) -> None:
        """Set aside every game that has been found damaged since the last call."""
        for game_id in list(self._games.damaged):
            async with self._games.writing() as tx:
                is_news = await tx.storage.audit.set_aside(game_id, tx.now)
            self._games.damaged.discard(game_id)
            if is_news:
                log.error(
                    "Game #%d is damaged and is set aside; `mancala doctor` says how", game_id
                )

    async def live(self) -> list[int]:
        """The ids of the unfinished games that are set aside."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.audit.live_games_set_aside()

    async def resume_repaired(self) -> None:
        for game_id in await self.live():
            with suppress(DamagedGame):
                async with self._games.writing() as tx:
                    await tx.game(game_id)
                    await tx.storage.audit.take_back(game_id, tx.now)
                    game = await tx.game(game_id)
                    await tx.save(game, game)
                log.info("Game #%d replays again, and goes on", game_id)

    async def call_off(self, game_id: int, visitor: Visitor, *, moderator: bool) -> bool:
        """Call off a damaged game. Returns False, and does nothing, if it isn't damaged."""
        async with self._games.writing() as tx:
            with suppress(DamagedGame):
                await tx.game(game_id)
                return False
            audit = tx.storage.audit
            may_moderate = moderator and await audit.is_played_in(game_id, visitor.place.id)
            if not (may_moderate or await audit.is_seated(game_id, visitor.player.id)):
                raise NoSuchGame(game_id)
            await audit.set_aside(game_id, tx.now)
            await audit.write_off(game_id)
        log.warning("Game #%d, which is damaged, has been called off", game_id)
        return True
