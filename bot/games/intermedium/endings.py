"""Works out from a final board how the game ended, which position text doesn't say."""

from bot.games.intermedium.grid import CITY, DIAGONALS, NEIGHBOURS
from bot.games.intermedium.rules import Intermedium
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side


def likely_endings(position: Intermedium) -> list[Outcome]:
    """The wins that the board allows, or else the draw by the move cap, if it allows that."""
    wins = [Outcome(side, Reason.CITY) for side in Side if _took_city(position, side)]
    wins += [
        Outcome(side, Reason.NO_STACK)
        for side in Side
        if position.score(side) > 1 and not position.movable(side.opponent)
    ]
    if wins:
        return [win for win in wins if win.winner and _has_sown(position, win.winner)] or wins
    # The last move that the cap allows is North's.
    return [Outcome(None, Reason.MOVE_CAP)] if _has_sown(position, Side.NORTH) else []


def _has_sown(position: Intermedium, side: Side) -> bool:
    """Any move leaves pieces on two cells that touch diagonally."""
    stacks = position.stacks(side)
    return any(position.heights[to] for cell in stacks for to in DIAGONALS[cell].values())


def _took_city(position: Intermedium, side: Side) -> bool:
    """Whether the board is as a strike leaves it: a city can be surrounded and still stand."""
    city = CITY[side.opponent]
    if position.heights[city] or not position.is_surrounded(city):
        return False
    if position.published:
        return any(position.heights[cell] == 2 for cell in NEIGHBOURS[city])
    return bool(position.movable(side)) and position.besieged(side.opponent) == [city]
