"""The computer plays both sides: best play from a position, or a game to find puzzles in."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.position import Line, Position, Variant, replay, turns_of

NODES_A_MOVE = 1_000_000
"""What the solver may spend on a move. One that needs more is left to the engine."""
TO_THE_END = 100
"""More turns than a solved game has left."""
OPENING = 5
RANDOM_SHARE = 0.2
"""The share of later moves that are random too. Without them, games funnel into a few endings."""


def best_move(variant: Variant, position: Position) -> str:
    is_solved = variant.id in SOLVED
    values = solver_for(variant).best_values(position, NODES_A_MOVE, {}) if is_solved else {}
    best = (
        [move for move, value in values.items() if value == max(values.values())] if values else []
    )
    return engine_for(variant).best_of(position, best)


def played_out(line: Line, moves: Sequence[str], turns: int = TO_THE_END) -> tuple[str, ...]:
    """`moves` from the line's end, and then best play until there are that many whole turns."""
    history = replay(line.position, moves)
    while (position := history[-1].position).turn:
        if position.turn is not history[-1].side and len(turns_of(history)) >= turns:
            break
        history += (position.play(best_move(line.variant, position)),)
    return tuple(played.move for played in history)


def self_play(variant: Variant, seed: int) -> Iterator[Line]:
    """The line before each move of a game between two Medium players who sometimes err."""
    dice = Random(seed)
    line, position = Line.of(variant), variant.start
    while position.turn:
        yield line
        if len(line.moves) >= OPENING and dice.random() >= RANDOM_SHARE:
            move = choose_move(line, Level.MEDIUM, seed)
        elif position.has_few_moves:
            move = dice.choice(list(position.legal_moves()))
        else:
            move = choose_move(line, Level.EASY, seed)
        line, position = line.then(move), position.play(move).position
