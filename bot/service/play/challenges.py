"""Offering a game to one person, and their answer."""

import random
from dataclasses import replace

from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.blocks import check_may_ask, clear_declines, refuses_challenges
from bot.service.play.terms import Terms
from bot.service.refusals import NEW_GAME, PLAY, Refusal
from bot.service.repository import GameRepository
from storage.records import Phase, Player

CHALLENGE_LIFE = 24 * 3600


class Challenges:
    def __init__(self, repository: GameRepository, dice: random.Random) -> None:
        self._games = repository
        self._dice = dice

    async def offer(self, host: Visitor, guest: Player, terms: Terms) -> Game:
        if guest.id == host.player.id:
            raise challenged_self()
        if not guest.preferences.challenges:
            raise refuses_challenges(guest)
        async with self._games.writing() as tx:
            await check_may_ask(tx, host, host.place, guest)
            record = terms.to_record(host, guest, self._dice, tx.now)
            record = replace(record, deadline=tx.now + CHALLENGE_LIFE)
            return await tx.add(record, [(host.place, host.thread)])

    async def accept(self, game_id: int, visitor: Visitor) -> Game:
        async with self._games.writing() as tx:
            game = _open_to(visitor, await tx.game(game_id))
            await tx.check_room(visitor.player)
            await tx.check_not_banned(visitor.player, visitor.place)
            await clear_declines(tx, visitor.place, visitor.player, game.player(game.host))
            return await tx.save(game, game.started())

    async def decline(self, game_id: int, visitor: Visitor) -> Game:
        async with self._games.writing() as tx:
            game = _open_to(visitor, await tx.game(game_id))
            await tx.storage.declines.add(visitor.player.id, game.player(game.host).id, tx.now)
            return await tx.save(game, game.called_off(Phase.DECLINED))

    async def cancel(self, game_id: int, visitor: Visitor) -> Game:
        def cancelled(game: Game) -> Game:
            game.check_known_to(visitor)
            game.expect(Phase.OPEN if game.phase is Phase.OPEN else Phase.OFFERED)
            check_host(game, visitor)
            return game.called_off(Phase.CANCELLED)

        return await self._games.change(game_id, cancelled)


def check_host(game: Game, visitor: Visitor) -> None:
    if game.side_held_by(visitor.player) is not game.host:
        raise Refusal("Only {name} can cancel this.", name=game.player(game.host))
    game.side_of(visitor)


def _open_to(visitor: Visitor, game: Game) -> Game:
    """The challenge, provided that this visitor may answer it here."""
    game.check_known_to(visitor)
    game.expect(Phase.OFFERED)
    if game.side_held_by(visitor.player) is not game.host.opponent:
        raise Refusal(
            "Only {name} can answer this challenge.", NEW_GAME, name=game.player(game.host.opponent)
        )
    game.side_of(visitor)
    return game


def challenged_self() -> Refusal:
    return Refusal(
        "You can't challenge yourself. To play the computer, use `/mancala play`.", PLAY, NEW_GAME
    )
