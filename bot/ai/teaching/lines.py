"""Plays a move out with both sides' best play, to explain it beside another."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from bot.ai.advice import Advice, Explanation, Variation, Worth, advise, stones_wasted
from bot.ai.analysis import Analysis, analyse
from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.levels import Level
from bot.ai.teaching.catalogue import coach_of
from bot.ai.teaching.ideas.idea import plays_of
from bot.ai.teaching.parting import parting
from bot.ai.teaching.self_play import TO_THE_END, played_out
from bot.games.position import Line, Position

TURNS_ALONE = 4
"""How far an unsolved game's line is followed when it has no other to differ from."""
ALTERNATIVES_TRIED = 4


def compare(line: Line, best: Variation, other: Variation) -> Explanation:
    """Play both variations out until they differ in result."""
    position, coach = line.position, coach_of(line.variant)
    for turns in (TO_THE_END,) if line.variant.id in SOLVED else coach.horizons:
        best, other = (replace(v, moves=played_out(line, v.moves, turns)) for v in (best, other))
        if parting(position, best.moves, other.moves):
            break
    return _with_threats(line, Explanation(best, other))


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
    """Explain `best` beside the most tempting worse move that brings out an idea, if any does."""
    position, tried = line.position, []
    for move in _worse_moves(position, best.moves[0], analysis)[:ALTERNATIVES_TRIED]:
        tried.append(compare(line, best, Variation((move,), Worth.of(move, analysis))))
        if any(coach_of(line.variant).ideas(*plays_of(position, tried[-1]))):
            return tried[-1]
        best = tried[-1].best  # so that its line is searched only once
    return tried[0] if tried else _alone(line, best)


def _alone(line: Line, best: Variation) -> Explanation:
    turns = TO_THE_END if line.variant.id in SOLVED else TURNS_ALONE
    followed = replace(best, moves=played_out(line, best.moves, turns))
    return _with_threats(line, Explanation(followed))


def _with_threats(line: Line, explanation: Explanation) -> Explanation:
    if (threats := coach_of(line.variant).threats) is None:
        return explanation
    stops, threatens = threats(line.position, explanation.best.moves[0])
    return replace(explanation, stops=stops, threatens=threatens)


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
    # Where the solver knows no margin, a review would blame a move that gives stones away.
    waste = {} if analysis.by_margin else stones_wasted(line.position)
    moves = [move for move in analysis.values if analysis.exact and not waste.get(move)]
    turns = {move: played_out(line, [move], 1) for move in moves}
    replies = {move: _winning_replies(line.then(*turn), nodes) for move, turn in turns.items()}
    shares = {move: Fraction(*count) for move, count in replies.items() if count}
    if not shares or len(shares) < len(turns):
        return replace(advice, explanation=_alone(line, Variation(advice.line, advice.worth)))
    move = min(shares, key=lambda m: (shares[m], -analysis.values[m], m != advice.line[0]))
    worth = Worth.of(move, analysis)
    best = Variation(turns[move], worth)
    if analysis.by_margin:
        explanation = beside_a_worse_move(line, best, analysis)
    else:
        worst = max(waste, key=waste.__getitem__)
        other = Variation((worst,), worth)
        explanation = compare(line, best, other) if waste[worst] else _alone(line, best)
    return Advice(turns[move], worth, explanation)


def _winning_replies(line: Line, nodes: int) -> tuple[int, int] | None:
    """How many replies win, and how many there are. None if they are too deep to solve."""
    values = solver_for(line.variant).values(line.position, nodes) if line.position.turn else {}
    if values is None:
        return None
    return (sum(value > 0 for value in values.values()), len(values)) if values else (1, 1)
