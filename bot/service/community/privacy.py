"""Giving people their data, and erasing it: theirs on request, and a server's after it leaves."""

import asyncio
import json
from collections.abc import Iterable

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.clocks import DAY
from bot.service.game import UNFINISHED, Game
from bot.service.people import Visitor
from bot.service.repository import GameRepository, Transaction
from storage.records import Phase

DAYS_KEPT = 30
GAMES_AT_ONCE = 100
"""A big server goes a little at a time, so that no move waits long for the writer."""


class Privacy:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def export(self, visitor: Visitor) -> bytes:
        async with self._games.reading() as tx:
            data = await tx.store.erasure.all_about(visitor.player.id)
        return (await asyncio.to_thread(json.dumps, data, ensure_ascii=False, indent=1)).encode()

    async def forget(self, visitor: Visitor) -> tuple[Game, ...]:
        """The games that this ended."""
        ended = []
        async with self._games.writing() as tx:
            for game_id in await tx.store.games.open_for(visitor.player.id):
                game = await tx.game(game_id)
                side = game.side_held_by(visitor.player)
                assert side is not None
                ended.append(await tx.save(game, _left_by(side, game)))
            await tx.store.erasure.erase_player(visitor.player.id)
        await self._games.scrub()
        return tuple(ended)

    async def servers(self, platform: str) -> dict[str, bool]:
        async with self._games.reading() as tx:
            return await tx.store.places.servers(platform)

    async def is_reply_only(self, platform: str, server: str) -> bool:
        """Whether people play there without the bot being a member."""
        async with self._games.reading(snapshot=False) as tx:
            return await tx.store.places.is_reply_only(platform, server)

    async def note_presence(self, platform: str, servers: Iterable[str], *, present: bool) -> None:
        async with self._games.writing() as tx:
            for server in servers:
                await tx.store.places.mark_removed(platform, server, None if present else tx.now)

    async def erase_departed(self) -> None:
        """Erase all of every server that removed the bot long enough ago."""
        async with self._games.reading() as tx:
            if await _departed(tx) is None:
                return
        while True:
            async with self._games.writing() as tx:
                if (server_id := await _departed(tx)) is None:
                    break
                await _erase_part(tx, server_id)
        await self._games.scrub()


async def _departed(tx: Transaction) -> int | None:
    return await tx.store.erasure.server_removed_before(tx.now - DAYS_KEPT * DAY)


async def _erase_part(tx: Transaction, server_id: int) -> None:
    erasure = tx.store.erasure
    games = await erasure.games_seated_in(server_id, GAMES_AT_ONCE)
    for game_id in games:
        game = await tx.game(game_id)
        abroad = [s for s in game.record.seats if s.player and s.place.server_id != server_id]
        if not abroad:
            await erasure.erase_game(game_id)
            continue
        if game.phase in UNFINISHED:
            await tx.save(game, _left_by(Side(abroad[0].side).opponent, game))
        await erasure.erase_share_in_game(server_id, game_id)
    if not games:
        await erasure.erase_server(server_id)


def _left_by(side: Side, game: Game) -> Game:
    if game.phase is Phase.PLAYING:
        return game.finished(Outcome(side.opponent, Reason.RESIGNED))
    return game.called_off(Phase.CANCELLED)
