"""Plays a move out with both sides' best play, to explain it beside another."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from bot.ai.advice import Advice, Explanation, Variation, Worth, advise
from bot.ai.analysis import Analysis, analyse
from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.levels import Level
from bot.ai.teaching.points import RESULTS, Kind, point_of
from bot.games.position import Line, Position, Variant, replay, turns_of
from bot.games.rows import RowPosition

NODES_A_MOVE = 1_000_000
"""For the solver. A move that needs more is left to the engine."""
TO_THE_END = 100
"""Turns. A solved game is followed until it ends."""
HORIZONS = (6, 12, 24)
"""Turns. An unsolved game is followed further only while its lines don't differ."""
HORIZONS_ON_A_GRID = (4, 8)
ALTERNATIVES_TRIED = 4
SOON = 8
"""Moves. A point that shows within them is clear enough to look no further."""


def best_move(variant: Variant, position: Position) -> str:
    is_solved = variant.id in SOLVED
    values = solver_for(variant.game).best_values(position, NODES_A_MOVE, {}) if is_solved else {}
    best = (
        [move for move, value in values.items() if value == max(values.values())] if values else []
    )
    return engine_for(variant.game).best_of(position, best)


def played_out(line: Line, moves: Sequence[str], turns: int = TO_THE_END) -> tuple[str, ...]:
    """`moves` from the line's end, and then best play until there are that many whole turns."""
    history = replay(line.position, moves)
    while (position := history[-1].position).turn:
        if position.turn is not history[-1].side and len(turns_of(history)) >= turns:
            break
        history += (position.play(best_move(line.variant, position)),)
    return tuple(played.move for played in history)


def compare(line: Line, best: Variation, other: Variation) -> Explanation:
    """Follow both until they differ in result."""
    position = line.position
    horizons = HORIZONS if isinstance(position, RowPosition) else HORIZONS_ON_A_GRID
    for turns in (TO_THE_END,) if line.variant.id in SOLVED else horizons:
        best, other = (replace(v, moves=played_out(line, v.moves, turns)) for v in (best, other))
        if point_of(position, best.moves, other.moves).kind in RESULTS:
            break
    return Explanation(best, other)


def weigh(line: Line, nodes: int, including: Sequence[str]) -> Analysis:
    """As `analyse`. Where only the likeliest moves are weighed, a beginner's is added to them."""
    position = line.position
    if not isinstance(position, RowPosition):
        easy = engine_for(line.variant.game).choose(position, Level.EASY, Random(0))
        including = [*including, easy.move]
    return analyse(line, nodes, including)


def explained_advice(line: Line, nodes: int) -> Advice:
    """As `advise`, beside the most tempting worse move. If all lose, the hardest to answer."""
    advice = advise(line, nodes)
    analysis = weigh(line, nodes if advice.worth.exact else 0, advice.line[:1])
    if advice.worth.is_lost:
        return _resistance(line, advice, analysis, nodes)
    best = Variation(advice.line, advice.worth)
    if not analysis.by_margin and min(analysis.values.values()) > 0:
        # Every move wins, so the one to compare it with is one that wins fewer stones.
        explanation = beside_a_worse_move(line, best, analyse(line, 0))
        other = explanation.other and replace(explanation.other, worth=advice.worth)
        return replace(advice, explanation=replace(explanation, other=other))
    return replace(advice, explanation=beside_a_worse_move(line, best, analysis))


def beside_a_worse_move(line: Line, best: Variation, analysis: Analysis) -> Explanation:
    """Of the most tempting ones, that which shows the point soonest."""
    position, found = line.position, []
    for move in _worse_moves(position, best.moves[0], analysis)[:ALTERNATIVES_TRIED]:
        explanation = compare(line, best, Variation((move,), Worth.of(move, analysis)))
        assert explanation.other is not None
        best = explanation.best  # so that its line is searched only once
        point = point_of(position, best.moves, explanation.other.moves)
        if point.kind in RESULTS and len(point.best) <= SOON:
            return explanation
        vagueness = point.kind not in RESULTS, point.kind is Kind.NONE, len(point.best)
        found.append((vagueness, explanation))
    if found:
        return min(found, key=lambda each: each[0])[1]
    return Explanation(_followed(line, best))


def _followed(line: Line, variation: Variation) -> Variation:
    turns = TO_THE_END if line.variant.id in SOLVED else HORIZONS_ON_A_GRID[0]
    return replace(variation, moves=played_out(line, variation.moves, turns))


def _worse_moves(position: Position, best: str, analysis: Analysis) -> list[str]:
    """Those that gain most at once come first."""

    def temptation(move: str) -> tuple[int, tuple[int, float]]:
        played = position.play(move)
        return played.position.gained_since(position, played.side), analysis.rank(move)

    standard = Worth.of(best, analysis)
    worse = [move for move in analysis.values if Worth.of(move, analysis).is_below(standard)]
    return sorted(worse, key=temptation, reverse=True)


def _resistance(line: Line, advice: Advice, analysis: Analysis, nodes: int) -> Advice:
    """The turn that leaves the smallest share of winning replies, and of those, loses by least."""
    turns = (
        {move: played_out(line, [move], 1) for move in analysis.values} if analysis.exact else {}
    )
    replies = {move: _winning_replies(line.then(*turn), nodes) for move, turn in turns.items()}
    shares = {move: Fraction(*count) for move, count in replies.items() if count}
    if not shares or len(shares) < len(turns):
        explanation = Explanation(_followed(line, Variation(advice.line, advice.worth)))
        return replace(advice, explanation=explanation)
    move = min(shares, key=lambda m: (shares[m], -analysis.values[m], m != advice.line[0]))
    worth = Worth.of(move, analysis)
    explanation = beside_a_worse_move(line, Variation(turns[move], worth), analysis)
    return Advice(turns[move], worth, replace(explanation, replies=replies[move]))


def _winning_replies(line: Line, nodes: int) -> tuple[int, int] | None:
    """And how many there are in all. None if they are too deep to solve."""
    values = (
        solver_for(line.variant.game).values(line.position, nodes) if line.position.turn else {}
    )
    if values is None:
        return None
    return (sum(value > 0 for value in values.values()), len(values)) if values else (1, 1)
