"""Offering a game to one person, and their answer."""

import random
from dataclasses import replace

from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import ChallengedSelf, NotChallenged, NotTheHost, WrongPhase
from bot.service.shelf import Shelf
from bot.service.terms import Terms
from storage.records import Phase, Player

CHALLENGE_LIFE = 24 * 3600


class Challenges:
    def __init__(self, shelf: Shelf, dice: random.Random) -> None:
        self._shelf = shelf
        self._dice = dice

    async def offer(self, host: Visitor, guest: Player, terms: Terms) -> Game:
        if guest.id == host.player.id:
            raise ChallengedSelf
        async with self._shelf.writing() as page:
            record = terms.drawn_up(host, guest, self._dice, page.now)
            record = replace(record, deadline=page.now + CHALLENGE_LIFE)
            return await page.add(record, [(host.place, host.thread)])

    async def accept(self, game_id: int, visitor: Visitor) -> Game:
        return await self._shelf.change(
            game_id, lambda game, now: _open_to(visitor, game, now).started()
        )

    async def decline(self, game_id: int, visitor: Visitor) -> Game:
        return await self._shelf.change(
            game_id, lambda game, now: _open_to(visitor, game, now).called_off(Phase.DECLINED)
        )

    async def cancel(self, game_id: int, visitor: Visitor) -> Game:
        def cancelled(game: Game, _now: float) -> Game:
            game.expect(Phase.OFFERED)
            if game.side_held_by(visitor.player) is not game.host:
                raise NotTheHost(game.player(game.host))
            game.side_of(visitor)
            return game.called_off(Phase.CANCELLED)

        return await self._shelf.change(game_id, cancelled)


def _open_to(visitor: Visitor, game: Game, now: float) -> Game:
    """The challenge, provided that this visitor may answer it here and now."""
    game.expect(Phase.OFFERED)
    if game.record.deadline is not None and game.record.deadline <= now:
        raise WrongPhase(Phase.EXPIRED)
    if game.side_held_by(visitor.player) is not game.host.opponent:
        raise NotChallenged(game.player(game.host.opponent))
    game.side_of(visitor)
    return game
