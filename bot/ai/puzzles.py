"""Finds positions in which exactly one move wins, and it isn't the one that banks most."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from bot.ai.advice import Advice, Worth, advise, perfect_line
from bot.ai.analysis import analyse
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.position import Variant
from bot.games.rows import RowPosition
from bot.games.sides import Side

IN_PLAY = range(10, 23)
"""Seeds on the board: few enough for a person to work out, and for any table to solve at once."""

OPENING = 5
WHIMS = 0.2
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
    found = (_puzzle(variant, moves) for game in games for moves in game)
    return next(filter(None, found))


def _positions(variant: Variant, seed: int) -> Iterator[tuple[str, ...]]:
    """Of a game between two Medium players who now and then move at random."""
    dice = Random(seed)
    moves: tuple[str, ...] = ()
    position = variant.start
    while position.turn:
        assert isinstance(position, RowPosition)
        in_play = sum(position.cells) - sum(position.score(side) for side in Side)
        if in_play in IN_PLAY and position.count_moves() >= FEWEST_CHOICES:
            yield moves
        if len(moves) < OPENING or dice.random() < WHIMS:
            moves += (dice.choice(list(position.legal_moves())),)
        else:
            moves += (choose_move(variant, moves, Level.MEDIUM, seed),)
        position = position.play(moves[-1]).position


def _puzzle(variant: Variant, moves: tuple[str, ...]) -> Puzzle | None:
    analysis, position = analyse(variant, moves), variant.after(moves)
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
    sequels = {move: perfect_line(variant, (*moves, move), SEQUEL) for move in worths}
    return Puzzle(moves, advise(variant, moves, nodes=None), worths, greediest, sequels)
