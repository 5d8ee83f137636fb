"""Games in which to look for puzzles."""

from collections.abc import Iterator
from random import Random

from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.position import Line, Position, Variant
from bot.games.rows import RowPosition
from bot.games.sides import Side

OPENING = 5
RANDOM_SHARE = 0.2
"""The share of later moves that are random too. Without them, games funnel into a few endings."""


def self_play(variant: Variant, seed: int) -> Iterator[Line]:
    """Before each move of a game between two Medium players who sometimes err."""
    dice = Random(seed)
    line, position = Line.of(variant), variant.start
    while position.turn:
        yield line
        if len(line.moves) >= OPENING and dice.random() >= RANDOM_SHARE:
            move = choose_move(line, Level.MEDIUM, seed)
        elif isinstance(position, RowPosition):
            move = dice.choice(list(position.legal_moves()))
        else:  # there may be too many to list
            move = choose_move(line, Level.EASY, seed)
        line, position = line.then(move), position.play(move).position


def seeds_in_play(position: Position) -> int:
    assert isinstance(position, RowPosition)
    return sum(position.cells) - sum(position.score(side) for side in Side)
