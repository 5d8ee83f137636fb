"""Giving people their data, and erasing it: theirs on request, and a server's after it leaves."""

from collections.abc import Sequence

from bot.features.account.service.exports import Exports
from bot.features.tournaments.service.withdrawal import withdraw
from bot.games.sides import Side
from bot.service.clocks import DAY
from bot.service.game import Game
from bot.service.marks import keep_limits
from bot.service.people import Visitor
from bot.service.refusals import DamagedGame
from bot.service.repository import Transaction, writing_slice
from bot.service.service import Service
from storage.tournaments import Status

DAYS_KEPT = 30
GAMES_AT_ONCE = 25
"""A big server or career goes a little at a time, so that no move waits long for the writer."""
MEMBERS_AT_ONCE = 25
ENDED_AT_ONCE = 5
"""Unfinished games, each of which takes as long as a move."""
LISTED_AT_ONCE = 2000


class Privacy:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._exports = Exports(service.games)

    async def export(self, visitor: Visitor) -> bytes:
        return await self._exports.of(visitor.player.id)

    async def forget(self, visitor: Visitor) -> tuple[Game, ...]:
        """Erase the visitor, and return the games that this ended."""
        player_id, is_detached = visitor.player.id, False
        ended: list[Game] = []
        while not is_detached:
            async with writing_slice(self._games) as tx:
                for tournament in await tx.storage.tournaments.entered_by(player_id):
                    ended += await withdraw(tx, tournament, visitor.player, Status.LEFT)
                unfinished = await tx.storage.games.open_for(player_id)
                for game_id in unfinished[:ENDED_AT_ONCE]:
                    if game := await _intact(tx, game_id):
                        side = game.side_held_by(visitor.player)
                        assert side is not None
                        ended.append(await tx.save(game, game.left_by(side)))
                if is_detached := len(unfinished) <= ENDED_AT_ONCE:
                    await keep_limits(tx.storage, visitor.player, visitor.place, tx.now)
                    await tx.storage.erasure.detach_players([player_id])
        # If this is cut short, `erase_departed` does the rest.
        await self._erase_player(player_id)
        return tuple(ended)

    async def erase_departed(self) -> None:
        """Erase each server that removed the bot long enough ago, and anyone half forgotten."""
        await self._erase_lapsed_marks()
        while True:
            async with self._games.reading() as tx:
                player_id, server_id = (
                    await tx.storage.erasure.detached_player(),
                    await _departed(tx),
                )
            if player_id is not None:
                await self._erase_player(player_id)
            elif server_id is not None:
                await self._erase_server()
            else:
                return

    async def _erase_lapsed_marks(self) -> None:
        async with self._games.reading(snapshot=False) as tx:
            if not await tx.storage.marks.any_lapsed(tx.now):
                return
        async with self._games.writing() as tx:
            await tx.storage.marks.remove_lapsed(tx.now)

    async def _erase_player(self, player_id: int) -> None:
        await self._games.scrub()  # now too, as nothing is taken up again after the last slice
        is_done = False
        while not is_done:
            async with writing_slice(self._games) as tx:
                is_done = await tx.storage.erasure.erase_part_of_player(player_id, GAMES_AT_ONCE)
        await self._games.scrub()

    async def _erase_server(self) -> None:
        async with self._games.writing() as tx:
            if (server_id := await _departed(tx)) is None:
                return  # it has just taken the bot back
            await tx.storage.erasure.detach_server(server_id)
        await self._games.scrub()
        while games := await self._games_seated_in(server_id):
            while games:
                async with writing_slice(self._games) as tx:
                    left = await _erase_games(tx, server_id, games[:GAMES_AT_ONCE])
                games[:GAMES_AT_ONCE] = left
        is_done = False
        while not is_done:
            async with writing_slice(self._games) as tx:
                is_done = await tx.storage.erasure.erase_part_of_server(server_id, MEMBERS_AT_ONCE)
        await self._games.scrub()

    async def _games_seated_in(self, server_id: int) -> list[int]:
        # On a reader, because the query has to pass over every game that is kept.
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.erasure.games_seated_in(server_id, LISTED_AT_ONCE)


async def _departed(tx: Transaction) -> int | None:
    return await tx.storage.erasure.server_removed_before(tx.now - DAYS_KEPT * DAY)


async def _erase_games(tx: Transaction, server_id: int, game_ids: Sequence[int]) -> list[int]:
    """Erase the server's share of these games. Returns the ids left for the next slice."""
    erasure = tx.storage.erasure
    abroad = await erasure.seats_abroad(server_id, game_ids)
    await erasure.erase_games([each for each in game_ids if each not in abroad])
    left = [each for each, (_, is_unfinished) in abroad.items() if is_unfinished][ENDED_AT_ONCE:]
    for game_id, (side, is_unfinished) in abroad.items():
        if game_id in left:
            continue
        if is_unfinished and (game := await _intact(tx, game_id)):
            await tx.save(game, game.left_by(Side(side).opponent))
        await erasure.erase_share_in_game(server_id, game_id)
    return left


async def _intact(tx: Transaction, game_id: int) -> Game | None:
    """Load an unfinished game, or call it off and return None if it is damaged."""
    try:
        return await tx.game(game_id)
    except DamagedGame:
        await tx.storage.erasure.call_off(game_id)
        return None
