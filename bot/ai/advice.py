"""The best move in a position, and a verdict on the move that was played in one."""

import math
from dataclasses import dataclass, field, replace

from bot.ai.analysis import Analysis, analyse, analyse_best
from bot.ai.catalogue import SOLVED, engine_for, solver_for
from bot.ai.engines.engine import SURE_WIN
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.position import Line, Position

LONGEST_LINE = 5

DECISIVE_LEAD = 10
"""In seeds or pieces. A lead of this size is drawn three quarters of the way to a sure win."""

NOISE = 1.0
"""Estimates that differ by less than this are taken as equal."""

MOVES_AHEAD = 3
"""How far past a move to count the stones that it gives away, where every move loses."""


@dataclass(frozen=True, slots=True)
class Worth:
    """What a move is worth to its mover."""

    lead: float
    exact: bool
    by_margin: bool = True
    """If not, only the result is known, and `lead` is 1 or -1."""
    settled: int = 0
    """As in `Analysis`."""

    @classmethod
    def of(cls, move: str, analysis: Analysis) -> "Worth":
        settled, lead = analysis.rank(move)
        return cls(lead, analysis.exact, analysis.by_margin, settled)

    @property
    def standing(self) -> float:
        """The mover's prospects, from -1, lost, to 1, won."""
        scaled = math.tanh(self.lead / DECISIVE_LEAD) if self.by_margin else self.lead
        return self.settled or scaled

    @property
    def is_lost(self) -> bool:
        """Whether the mover loses, for certain or by a forced sequence that the search has seen."""
        return self.lead < 0 if self.exact else self.settled < 0 or self.lead <= -SURE_WIN

    def is_below(self, other: "Worth") -> bool:
        return bool(Judgement("", other, self, forced=False).cost > 0)


@dataclass(frozen=True, slots=True)
class Variation:
    """A move, and both sides' best play after it."""

    moves: tuple[str, ...]
    worth: Worth | None = None


@dataclass(frozen=True, slots=True)
class Explanation:
    best: Variation
    other: Variation | None = None
    """A worse move. None if there is none to compare it with."""
    stops: str | None = None
    """The opponent's winning move that the best move prevents."""
    threatens: str | None = None
    """The move that would win after the best move, if the opponent did nothing."""


@dataclass(frozen=True, slots=True)
class Advice:
    line: tuple[str, ...]
    """The best move, and the extra turns that best follow it."""
    worth: Worth
    explanation: Explanation | None = None


@dataclass(frozen=True, slots=True)
class Judgement:
    best_move: str
    best: Worth
    played: Worth
    forced: bool
    nodes: int = field(default=0, compare=False)
    """What the solver spent on it."""
    given_away: int | None = None
    """Where every move loses and the solver knows no margin: the stones that this one wasted."""

    @property
    def cost(self) -> float:
        if self.given_away:
            return self.given_away
        lost = self.best.lead - self.played.lead
        if self.best.settled != self.played.settled:
            return max(lost, NOISE)
        return lost if self.best.exact or lost >= NOISE else 0.0


def advise(line: Line, nodes: int | None) -> Advice:
    """The best move and its extra turns. Solved without a budget, it is the same on every host."""

    def weigh(so_far: Line, budget: int | None) -> Analysis:
        return analyse_best(so_far, budget, {}) if budget else analyse(so_far, budget)

    mover, first = line.position.turn, weigh(line, nodes)
    turn = [_best(line, first)]
    while (so_far := line.then(*turn)).position.turn is mover and len(turn) < LONGEST_LINE:
        turn.append(_best(so_far, weigh(so_far, nodes if first.exact else 0)))
    return Advice(tuple(turn), Worth.of(turn[0], first))


def judge(line: Line, nodes: int, following: Judgement | None = None) -> Judgement:
    """Compare the line's last move with the best one. The next move's verdict saves a search."""
    before, played, known = line.up_to(-1), line.moves[-1], None
    if following and following.best.exact:
        is_extra_turn = line.position.turn is before.position.turn
        known = round(following.best.lead) * (1 if is_extra_turn else -1)
    began = _nodes_solved(line)
    analysis = analyse_best(before, nodes, {played: known})
    top_rank = max(map(analysis.rank, analysis.values))
    is_best = analysis.settled.get(played) == 1 or analysis.rank(played) == top_rank
    best = played if is_best else _best(before, analysis)
    forced = before.position.count_moves() == 1
    worths = Worth.of(best, analysis), Worth.of(played, analysis)
    verdict = Judgement(best, *worths, forced, _nodes_solved(line) - began)
    if analysis.by_margin or not verdict.best.is_lost:
        return verdict
    waste = stones_wasted(before.position)
    best = min(waste, key=waste.__getitem__) if waste[played] else played
    return replace(verdict, best_move=best, given_away=waste[played])


def stones_wasted(position: Position) -> dict[str, int]:
    """For each move, the lead that it gives up over the next few. A single stone is ignored."""
    side = position.turn
    assert side is not None

    def sure_lead(at: Position, moves: int) -> int:
        if at.turn is None or not moves:
            return at.lead(side)
        leads = (sure_lead(at.play(move).position, moves - 1) for move in at.legal_moves())
        return max(leads) if at.turn is side else min(leads)

    leads = {m: sure_lead(position.play(m).position, MOVES_AHEAD) for m in position.legal_moves()}
    lost = {move: max(leads.values()) - lead for move, lead in leads.items()}
    return {move: count if count > NOISE else 0 for move, count in lost.items()}


def judge_instead(line: Line, move: str) -> Judgement:
    """Judge a move from the line's end, within a hint's budget."""
    return judge(line.then(move), NODE_BUDGET)


def _nodes_solved(line: Line) -> int:
    return solver_for(line.variant).nodes if line.variant.id in SOLVED else 0


def _best(line: Line, analysis: Analysis) -> str:
    """The best move. Where only the result is known, the engine's estimate breaks ties."""
    estimates = {} if analysis.by_margin else engine_for(line.variant).estimate(line.position)
    return max(analysis.values, key=lambda move: (analysis.rank(move), estimates.get(move, 0.0)))
