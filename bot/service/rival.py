"""Sets the rival's strength for a new game, from the person's earlier games against it."""

from bot.ai import rival
from bot.service.game import Game
from storage.database import Storage
from storage.records import Result

_SCORES = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}


async def strength_for(storage: Storage, game: Game) -> float:
    """A win with help is left out, as is a game that was aborted, voided or played together."""
    person = game.seat(game.host).player
    if person is None:
        return rival.FIRST_STRENGTH
    earlier = await storage.games.against_rival(person.id, game.variant.game, len(rival.CHANGES))
    if not earlier:
        return rival.FIRST_STRENGTH
    strength, result = earlier[0]
    return rival.strength_after(strength, _SCORES[result], len(earlier))
