"""The Kalah solver's released first guesses. They are apart because importing them loads numba."""

from bot.ai.engines import rows
from bot.ai.engines.kalah import ENGINE
from bot.ai.kernels.rows.board import PITS, count
from bot.ai.kernels.rows.indexing import seeds_in
from bot.games.rows import NAMES

USUAL_SHARE = 0.55
GUESS_NODES = 200_000
QUICK_NODES = 2_000_000


def rough_guess(mine: int, theirs: int) -> int:
    return round(USUAL_SHARE * (seeds_in(mine) + seeds_in(theirs)))


def searched_guess(mine: int, theirs: int) -> int:
    seeds = seeds_in(mine) + seeds_in(theirs)
    moves = [NAMES[pit] for pit in range(PITS) if count(mine, pit)]
    lead = rows.Search(ENGINE, rows.Board(mine, theirs), GUESS_NODES).worth(moves)
    return min(max(round((seeds + lead) / 2), 0), seeds)
