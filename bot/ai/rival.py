"""The rival, whose strength follows one person's results so that their games stay close.

A *strength* runs from 0, which guesses every move, through Easy at 1 and Medium at 2, to Hard at 3.
Between two of those, each move is played as one or the other.
"""

from itertools import islice
from random import Random

from bot.ai.levels import Level
from bot.games.position import Position

_STEPS = (None, Level.EASY, Level.MEDIUM, Level.HARD)
STRONGEST = len(_STEPS) - 1
FIRST_STRENGTH = 1.0

CHANGES = (0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15)
"""After the first game, the second and so on. The last holds for all that follow."""
MOST_GUESSED_AMONG = 200


def strength_after(strength: float, score: float, games: int) -> float:
    """Its next strength, once a person has scored 1, ½ or 0 in the latest of that many games."""
    change = CHANGES[min(games, len(CHANGES)) - 1] * (2 * score - 1)
    return min(max(strength + change, 0), STRONGEST)


def level_for_a_move(strength: float, dice: Random) -> Level | None:
    """The level that makes its next move, or None if it is to `guess`."""
    return _STEPS[min(int(strength + dice.random()), STRONGEST)]


def guess(position: Position, dice: Random) -> str:
    return dice.choice(list(islice(position.legal_moves(), MOST_GUESSED_AMONG)))
