"""Carries out the slow entries of the moderation log, in slices, and then recounts ratings."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.features.ladder.service.seasons import Period, Season
from bot.features.moderation.service.recount import Recount
from bot.features.moderation.service.trophies import change_trophies
from bot.games.sides import Side
from bot.service.game import Game
from bot.service.repository import Transaction, writing_slice
from bot.service.service import Service
from storage.errors import StorageError
from storage.moderation import LogEntry
from storage.people import WHOLE_SERVER
from storage.records import Place, Result

LONGEST_WAIT = 5.0
GAMES_AT_ONCE = 5
STREAKS_AT_ONCE = 20
BOARDS_REDRAWN = 10
"""Of the latest games. Editing thousands of old messages would use up the rate limits."""


def is_within(place: Place, reach: Place) -> bool:
    return place.server_id == reach.server_id and reach.channel in {WHOLE_SERVER, place.channel}


def sides_within(game: Game, reach: Place) -> list[Side]:
    """The sides whose results still count and who sat within `reach`, so can be voided."""
    counting = (side for side in Side if game.seat(side).result not in {None, Result.VOID})
    return [side for side in counting if is_within(game.seat(side).place, reach)]


class Voiding:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._under_way: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def servers_waiting(self) -> list[int]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.moderation.servers_with_work()

    async def catch_up_for_a_while(self, server_id: int) -> None:
        """Run `catch_up` for a few seconds while a moderator waits. The scheduler does the rest."""
        with suppress(TimeoutError, StorageError):
            async with asyncio.timeout(LONGEST_WAIT):
                await self.catch_up(server_id)

    async def catch_up(self, server_id: int) -> None:
        # One thing at a time in each server, so that nothing is voided behind a recount.
        async with self._under_way.setdefault(server_id, asyncio.Lock()):
            while True:
                async with self._games.reading() as tx:
                    entry = await tx.storage.moderation.next_pending(server_id)
                    recounts = await tx.storage.recounts.waiting(server_id)
                if entry:
                    await self._carry_out(entry)
                elif recounts:
                    await Recount(self._games, *recounts[0]).run()
                else:
                    return

    async def _carry_out(self, entry: LogEntry) -> None:
        async with self._games.reading() as tx:
            log, reach = tx.storage.moderation, await tx.storage.places.get(entry.place_id)
            ladder = ((entry.undoes and await log.get(entry.undoes)) or entry).ladder
            if entry.undoes:
                game_ids = await log.games_voided_by(entry.undoes)
            else:
                game_ids = [entry.game] if entry.game else await log.games_to_void(entry)
        redrawn = set(sorted(game_ids)[-BOARDS_REDRAWN:])
        for first in range(0, len(game_ids), GAMES_AT_ONCE):
            async with writing_slice(self._games) as tx:
                for game in await tx.sound_games(game_ids[first : first + GAMES_AT_ONCE]):
                    await _change(tx, game, entry, reach, visible=game.id in redrawn)
        await change_trophies(self._games, entry)
        has_more = True
        while has_more:
            async with writing_slice(self._games) as tx:
                has_more = await tx.storage.totals.recount_held_streaks(STREAKS_AT_ONCE)
        async with self._games.writing() as tx:
            if ladder:
                await tx.storage.recounts.add(entry.place_id, ladder)
            await tx.storage.moderation.finish(entry.id)


async def _change(
    tx: Transaction, game: Game, entry: LogEntry, reach: Place, *, visible: bool
) -> None:
    if entry.undoes:
        sides = [side for side in Side if game.seat(side).voided_by == entry.undoes]
    else:
        sides = sides_within(game, reach)
    if not sides:
        return
    for player in filter(None, (game.seat(side).player for side in sides)):
        await tx.storage.totals.hold_streaks(player.id)
    await tx.save(
        game, game.with_voided(sides, None if entry.undoes else entry.id), visible=visible
    )
    await tx.storage.moderation.count_games(entry.id, 1)
    for seat in map(game.seat, sides):
        if seat.player:
            await tx.storage.recounts.add_for(game.id, seat.player.id)
        for period in Period:
            season = Season.at(game.ended_at or 0, period, seat.place.settings.zone)
            await tx.storage.seasons.reopen(season.record(seat.place))
