"""Finds positions in which exactly one move wins, and it isn't the one that banks most."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from bot.ai.advice import Advice, Worth, advise, perfect_line
from bot.ai.analysis import analyse
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.position import Line, Variant
from bot.games.rows import RowPosition
from bot.games.sides import Side

IN_PLAY = range(10, 23)
"""Seeds on the board: few enough for a person to work out, and for any table to solve at once."""

OPENING = 5
RANDOM_SHARE = 0.2
"""The share of later moves that are random too. Without them, games funnel into a few endings."""
SEQUEL = 7
FEWEST_CHOICES = 3
GAMES_A_DAY = 100_000


@dataclass(frozen=True, slots=True)
class Puzzle:
    moves: tuple[str, ...]
    answer: Advice
    worths: dict[str, Worth]
    greediest: str
    sequels: dict[str, tuple[str, ...]]
    """How perfect play goes on after each move."""


def make_puzzle(variant: Variant, day: int) -> Puzzle:
    """No node budget is involved, so every installation finds the same one for the day."""
    games = (_positions(variant, day * GAMES_A_DAY + seed) for seed in itertools.count())
    found = (_puzzle(line) for game in games for line in game)
    return next(filter(None, found))


def _positions(variant: Variant, seed: int) -> Iterator[Line]:
    """Candidates from a game between two Medium players who sometimes move at random."""
    dice = Random(seed)
    line, position = Line.of(variant), variant.start
    while position.turn:
        assert isinstance(position, RowPosition)
        in_play = sum(position.cells) - sum(position.score(side) for side in Side)
        if in_play in IN_PLAY and position.count_moves() >= FEWEST_CHOICES:
            yield line
        if len(line.moves) < OPENING or dice.random() < RANDOM_SHARE:
            move = dice.choice(list(position.legal_moves()))
        else:
            move = choose_move(line, Level.MEDIUM, seed)
        line, position = line.then(move), position.play(move).position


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
    sequels = {move: perfect_line(line.then(move), SEQUEL) for move in worths}
    return Puzzle(line.moves, advise(line, nodes=None), worths, greediest, sequels)
