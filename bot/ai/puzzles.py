"""The daily puzzle: exactly one move wins, and it isn't the one that banks most."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from bot.ai.advice import Advice, Explanation, Variation, Worth, advise
from bot.ai.analysis import analyse
from bot.ai.teaching.self_play import played_out, self_play
from bot.games.position import Line, Variant

DAILY_GAMES = ("kalah", "kihin")
"""Each needs an exact solver."""

IN_PLAY = range(10, 23)
"""Seeds on the board: few enough for a person to work out, and for any table to solve at once."""

FEWEST_CHOICES = 3
GAMES_A_DAY = 100_000


@dataclass(frozen=True, slots=True)
class Puzzle:
    moves: tuple[str, ...]
    answer: Advice
    worths: dict[str, Worth]
    greediest: str
    sequels: dict[str, tuple[str, ...]]
    """How perfect play goes on after each move. Version 0.1.0 stored only the first few moves."""

    def explanation(self, other: str) -> Explanation:
        moves = self.answer.line[0], other
        best, worse = (Variation((move, *self.sequels[move]), self.worths[move]) for move in moves)
        return Explanation(best, worse)


def make_puzzle(variant: Variant, day: int) -> Puzzle:
    """Find the day's puzzle. It uses no node budget, so every installation finds the same one."""
    games = (_positions(variant, day * GAMES_A_DAY + seed) for seed in itertools.count())
    found = (_puzzle(line) for game in games for line in game)
    return next(filter(None, found))


def _positions(variant: Variant, seed: int) -> Iterator[Line]:
    for line in self_play(variant, seed):
        position = line.position
        if position.in_play in IN_PLAY and position.count_moves() >= FEWEST_CHOICES:
            yield line


def _puzzle(line: Line) -> Puzzle | None:
    analysis, position = analyse(line), line.position
    winning = [move for move, value in analysis.values.items() if value > 0]
    if len(winning) != 1:
        return None
    mover = position.turn
    assert mover is not None
    after = {move: position.play(move).position for move in analysis.values}
    banked = {move: at.score(mover) for move, at in after.items()}
    greediest = max(banked, key=banked.__getitem__)
    if banked[winning[0]] == banked[greediest] or after[winning[0]].outcome:
        return None
    worths = {move: Worth.of(move, analysis) for move in analysis.values}
    sequels = {move: played_out(line, [move])[1:] for move in worths}
    return Puzzle(line.moves, advise(line, nodes=None), worths, greediest, sequels)
