"""Plays a move out with both sides' best play, to explain it beside another."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from bot.ai.advice import Advice, Explanation, Variation, Worth, advise
from bot.ai.analysis import Analysis, analyse
from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.levels import Level
from bot.ai.teaching.catalogue import coach_of
from bot.ai.teaching.points import RESULTS, Kind, point_of
from bot.ai.teaching.self_play import TO_THE_END, played_out
from bot.games.position import Line, Position

TURNS_ALONE = 4
"""How far an unsolved game's line is followed when it has no other to differ from."""
ALTERNATIVES_TRIED = 4
SOON = 8
"""A point that shows within this many moves is clear enough to look no further."""


def compare(line: Line, best: Variation, other: Variation) -> Explanation:
    """Play both variations out until they differ in result."""
    position, coach = line.position, coach_of(line.variant)
    for turns in (TO_THE_END,) if line.variant.id in SOLVED else coach.horizons:
        best, other = (replace(v, moves=played_out(line, v.moves, turns)) for v in (best, other))
        if point_of(position, best.moves, other.moves, coach.measures).kind in RESULTS:
            break
    return Explanation(best, other)


def weigh(line: Line, nodes: int, including: Sequence[str]) -> Analysis:
    """Analyse the line. Where only the likeliest moves are weighed, a beginner's is added."""
    position = line.position
    if not position.has_few_moves:
        easy = engine_for(line.variant).choose(position, Level.EASY, Random(0))
        including = [*including, easy.move]
    return analyse(line, nodes, including)


def explained_advice(line: Line, nodes: int) -> Advice:
    """The best move, explained beside a tempting one. If all lose, the hardest to answer."""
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
    """Explain `best` beside whichever tempting worse move shows its point soonest."""
    position, measures, found = line.position, coach_of(line.variant).measures, []
    for move in _worse_moves(position, best.moves[0], analysis)[:ALTERNATIVES_TRIED]:
        explanation = compare(line, best, Variation((move,), Worth.of(move, analysis)))
        assert explanation.other is not None
        best = explanation.best  # so that its line is searched only once
        point = point_of(position, best.moves, explanation.other.moves, measures)
        if point.kind in RESULTS and len(point.best) <= SOON:
            return explanation
        vagueness = point.kind not in RESULTS, point.kind is Kind.NONE, len(point.best)
        found.append((vagueness, explanation))
    if found:
        return min(found, key=lambda each: each[0])[1]
    return Explanation(_followed(line, best))


def _followed(line: Line, variation: Variation) -> Variation:
    turns = TO_THE_END if line.variant.id in SOLVED else TURNS_ALONE
    return replace(variation, moves=played_out(line, variation.moves, turns))


def _worse_moves(position: Position, best: str, analysis: Analysis) -> list[str]:
    """The moves that are worse than `best`, with those that gain most at once first."""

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
    """How many replies win, and how many there are. None if they are too deep to solve."""
    values = solver_for(line.variant).values(line.position, nodes) if line.position.turn else {}
    if values is None:
        return None
    return (sum(value > 0 for value in values.values()), len(values)) if values else (1, 1)
