"""Keeps hints, reviews and the analysis board from helping in rated games that are under way."""

import asyncio
from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import lru_cache

from bot.games.catalogue import VARIANTS
from bot.games.position import Line, Position, Variant
from bot.language import N_
from bot.service.clocks import MINUTE
from bot.service.game import DAMAGE
from bot.service.people import Visitor
from bot.service.refusals import Refusal
from bot.service.repository import GameRepository
from storage.records import LiveLine

OPENING = 12
"""Other people's games block no position for this many moves, as so many games share them."""
IDLE_AFTER = 10 * MINUTE
"""After this long without a change of turn, a game blocks its position only for its players."""


class PositionInPlay(Refusal):
    """The position stands in a live rated game, so its values would be a hint."""

    def __init__(self, is_own: bool) -> None:
        own = N_(
            "I can't help with a position from a rated game of yours that is still going. "
            "Ask again once that game has moved on."
        )
        others = N_(
            "I can't help with a position from a rated game that is still going. "
            "Ask again once that game has moved on."
        )
        super().__init__(own if is_own else others)


class PositionsInPlay:
    def __init__(self, games: Iterable[LiveLine]) -> None:
        self._is_own: dict[Hashable, bool] = {}
        for game in sorted(games, key=lambda each: each.is_own):
            if game.is_own or len(game.moves.split()) > OPENING:
                with suppress(*DAMAGE):
                    self._is_own[_standing(game.variant, game.start, game.moves)] = game.is_own

    def __contains__(self, position: Position) -> bool:
        return position.as_the_mover_sees_it() in self._is_own

    def check(self, *positions: Position) -> None:
        for position in filter(self.__contains__, positions):
            raise PositionInPlay(self._is_own[position.as_the_mover_sees_it()])

    def check_move_from(self, before: Position) -> None:
        """Refuse a move from a position in the asker's own game, or they could try each one."""
        if self._is_own.get(before.as_the_mover_sees_it()):
            raise PositionInPlay(is_own=True)


async def positions_in_play(
    repository: GameRepository, asker: Visitor, variant: Variant
) -> PositionsInPlay:
    """The current positions of the asker's rated games, and of this server's past the opening."""
    async with repository.reading(snapshot=False) as tx:
        games = await tx.storage.games.rated_in_play(
            asker.player.id, asker.place.server_id, variant.game, tx.now - IDLE_AFTER
        )
    return await asyncio.to_thread(PositionsInPlay, games)


@lru_cache(maxsize=2048)
def _standing(variant: str, start: str | None, moves: str) -> Hashable:
    rules = VARIANTS[variant]
    line = Line(rules, rules.parse(start) if start else rules.start, tuple(moves.split()))
    return line.position.as_the_mover_sees_it()
