"""A person's moves, and resigning."""

from bot.games.outcome import Outcome, Reason
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import NotYourTurn
from bot.service.shelf import Shelf
from storage.records import Phase


class Moves:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def play(self, game_id: int, revision: int, visitor: Visitor, typed: str) -> Game:
        def moved(game: Game, _now: float) -> Game:
            check_turn(game, revision, visitor)
            return game.after(game.position.play(game.position.read(typed)))

        return await self._shelf.change(game_id, moved)

    async def resign(self, game_id: int, revision: int, visitor: Visitor) -> Game:
        def resigned(game: Game, _now: float) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            return game.finished(Outcome(side.opponent, Reason.RESIGNED))

        return await self._shelf.change(game_id, resigned)


def check_turn(game: Game, revision: int, visitor: Visitor) -> None:
    """The revision matters as well as the turn: after an extra turn, a doubled press has both."""
    side = game.side_of(visitor)
    game.expect(Phase.PLAYING, revision)
    if game.turn is not side:
        raise NotYourTurn
