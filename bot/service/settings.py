"""A channel's settings, and a person's own."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.service.people import Visitor
from bot.service.refusals import Refusal
from bot.service.repository import GameRepository, Transaction
from storage.records import Place

BOARDS_REDRAWN = 200

OnChange = Callable[[Transaction, Place], Awaitable[None]]


class Settings:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def change_channel(
        self, visitor: Visitor, change: dict[str, Any], then: OnChange | None, *, manager: bool
    ) -> Visitor:
        if not manager:
            raise Refusal("Only people who manage this channel can change its settings.")
        old = visitor.place
        async with self._games.writing() as tx:
            # Read again, so that two changes at once both hold.
            place = await tx.storage.places.find(old.platform, old.server, old.channel) or old
            place = replace(place, settings=replace(place.settings, **change))
            await tx.storage.places.save_settings(place, place.settings)
            if then:
                await then(tx, place)
        return replace(visitor, place=place)

    async def change_own(self, visitor: Visitor, change: dict[str, Any]) -> Visitor:
        async with self._games.writing() as tx:
            player = await tx.storage.players.find(visitor.place, visitor.player.user)
            player = player or visitor.player
            player = replace(player, preferences=replace(player.preferences, **change))
            await tx.storage.players.save_preferences(player, player.preferences)
        return replace(visitor, player=player)


async def redraw_boards(tx: Transaction, place: Place) -> None:
    for game_id in await tx.storage.games.open_in(place.id, BOARDS_REDRAWN):
        await tx.storage.boards.redraw(game_id, tx.now)
