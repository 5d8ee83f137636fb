"""First guesses at the mover's take. A close one saves whole searches, and none changes a value."""

from bot.ai.kalah import ENGINE
from bot.ai.kernels.kalah_pits import seeds_in
from bot.ai.kernels.rows import PITS, count
from bot.ai.rows import Board, Search
from bot.games.rows import NAMES

USUAL_SHARE = 0.55
"""About what the mover takes in a typical position."""

GUESS_NODES = 200_000


def rough_guess(mine: int, theirs: int) -> int:
    return round(USUAL_SHARE * (seeds_in(mine) + seeds_in(theirs)))


def searched_guess(mine: int, theirs: int) -> int:
    """By the search that the other levels use. The mover must have a move."""
    seeds = seeds_in(mine) + seeds_in(theirs)
    moves = [NAMES[pit] for pit in range(PITS) if count(mine, pit)]
    lead = Search(ENGINE, Board(mine, theirs), GUESS_NODES).worth(moves)
    return min(max(round((seeds + lead) / 2), 0), seeds)
