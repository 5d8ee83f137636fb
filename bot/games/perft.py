"""Counts move sequences, which checks a set of rules against another program's."""

import itertools
import random

from bot.games.errors import TooDeep
from bot.games.outcome import LAST_MOVE
from bot.games.position import Position

MOST_POSITIONS = 4_000_000
"""About a minute's work."""

_PROBES = 40


def perft(start: Position, depth: int) -> int:
    """The number of sequences of exactly `depth` moves."""
    deepest = _deepest_affordable(start)
    if depth > deepest:
        raise TooDeep(depth, deepest)
    return _count(start, depth)


def _count(position: Position, depth: int) -> int:
    if depth <= 1:
        return position.count_moves() if depth else 1
    return sum(_count(position.play(move).position, depth - 1) for move in position.legal_moves())


def _deepest_affordable(start: Position) -> int:
    """The greatest depth that takes at most `MOST_POSITIONS`, by Knuth's estimate.

    Along a random line, the product of the choices is the tree's width.
    """
    dice = random.Random(0)
    probes = [(start, 1)] * _PROBES
    for depth in range(1, LAST_MOVE):
        probes = [(at, width * at.count_moves()) for at, width in probes if at.turn]
        if sum(width for _, width in probes) > MOST_POSITIONS * _PROBES:
            return depth
        probes = [(_after_random_move(at, dice), width) for at, width in probes]
    return LAST_MOVE


def _after_random_move(position: Position, dice: random.Random) -> Position:
    skipped = dice.randrange(position.count_moves())
    return position.play(next(itertools.islice(position.legal_moves(), skipped, None))).position
