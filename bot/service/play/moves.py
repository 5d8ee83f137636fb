"""A person's moves, resigning, and aborting."""

from bot.games.outcome import Outcome, Reason
from bot.service.game import UNFINISHED, Game
from bot.service.people import Visitor
from bot.service.refusals import NoSuchGame, NotAModerator, NotYourTurn, WrongPhase
from bot.service.repository import GameRepository
from storage.records import Phase


class Moves:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def play(self, game_id: int, revision: int, visitor: Visitor, typed: str) -> Game:
        def moved(game: Game) -> Game:
            check_turn(game, revision, visitor)
            return game.after(game.position.play(game.position.read(typed)))

        return await self._games.change(game_id, moved)

    async def resign(self, game_id: int, revision: int, visitor: Visitor) -> Game:
        def resigned(game: Game) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            return game.finished(Outcome(side.opponent, Reason.RESIGNED))

        return await self._games.change(game_id, resigned)

    async def abort(self, game_id: int, visitor: Visitor, *, moderator: bool) -> Game:
        def aborted(game: Game) -> Game:
            check_may_abort(game, visitor, moderator=moderator)
            if game.phase is not Phase.PLAYING:
                return game.called_off(Phase.CANCELLED)
            return game.finished(Outcome(None, Reason.ABORTED))

        return await self._games.change(game_id, aborted)


def check_may_abort(game: Game, visitor: Visitor, *, moderator: bool) -> None:
    if all(place.id != visitor.place.id for place in game.places):
        raise NoSuchGame(game.id)
    if game.phase not in UNFINISHED:
        raise WrongPhase(game.phase)
    if not may_abort(game, visitor, moderator=moderator):
        raise NotAModerator


def may_abort(game: Game, visitor: Visitor, *, moderator: bool) -> bool:
    """Moderators can't abort their own rated games, or they would never lose one."""
    if game.phase is Phase.PLAYING and game.side_held_by(visitor.player):
        return game.barely_begun or (moderator and game.unrated is not None)
    return moderator


def check_turn(game: Game, revision: int, visitor: Visitor) -> None:
    """The revision matters as well as the turn: after an extra turn, a doubled press has both."""
    side = game.side_of(visitor)
    game.expect(Phase.PLAYING, revision)
    if game.turn is not side:
        raise NotYourTurn
