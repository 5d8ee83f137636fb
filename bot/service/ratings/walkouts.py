"""Limits walkouts: leaving a game just after seeing one's side, before it is rated."""

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service import marks
from bot.service.game import Game, Unrated
from storage.database import Storage

MOST_WALKOUTS = 3
"""In a week: aborting, or resigning or letting time run out before the game is rated."""


async def walkouts_left(storage: Storage, game: Game, side: Side | None, now: float) -> int | None:
    """How many walkouts that side has left, or None if leaving now would not be one."""
    if not (side and game.turn and game.barely_begun) or game.computer or game.is_binding:
        return None
    made = await marks.WALKOUT.times(storage, now, marks.identity_of(game, side))
    return max(0, MOST_WALKOUTS - len(made))


async def with_walkout_judged(storage: Storage, before: Game, after: Game, now: float) -> Game:
    """Record any walkout and return the ending game, as a forfeit if none was left."""
    if after.unrated is not Unrated.TOO_SHORT or after.is_binding:
        return after
    match after.outcome:
        case Outcome(Side() as winner, Reason.RESIGNED):
            side, reason = winner.opponent, Reason.RESIGNED
        case Outcome(reason=Reason.ABANDONED) if before.turn:
            side, reason = before.turn, Reason.OUT_OF_TIME
        case _:
            return after
    if not await walkouts_left(storage, before, side, now):
        return before.forfeited(side, reason)
    await marks.WALKOUT.add(storage, now, marks.identity_of(before, side))
    return after
