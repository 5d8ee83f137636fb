"""The best move in a position, and a verdict on the move that was played in one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.ai.analysis import Analysis, analyse
from bot.ai.player import engine_for
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.position import Variant

LONGEST_LINE = 5

DECISIVE_LEAD = 10
"""In seeds or pieces. A lead of this size is drawn three quarters of the way to a sure win."""

NOISE = 1.0
"""Estimates that differ by less than this are taken as equal."""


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
        return cls(
            analysis.values[move], analysis.exact, analysis.by_margin, analysis.settled.get(move, 0)
        )

    @property
    def standing(self) -> float:
        """From -1, lost, to 1, won."""
        return self.settled or (
            math.tanh(self.lead / DECISIVE_LEAD) if self.by_margin else self.lead
        )


@dataclass(frozen=True, slots=True)
class Advice:
    line: tuple[str, ...]
    """The best move, and the extra turns that best follow it."""
    worth: Worth


@dataclass(frozen=True, slots=True)
class Verdict:
    best_move: str
    best: Worth
    played: Worth
    forced: bool

    @property
    def cost(self) -> float:
        lost = self.best.lead - self.played.lead
        if self.best.settled != self.played.settled:
            return max(lost, NOISE)
        return lost if self.best.exact or lost >= NOISE else 0.0


def advise(variant: Variant, moves: Sequence[str], nodes: int | None = NODE_BUDGET) -> Advice:
    mover = variant.after(moves).turn
    first = analyse(variant, moves, nodes)
    line = [_best(variant, moves, first)]
    while variant.after((*moves, *line)).turn is mover and len(line) < LONGEST_LINE:
        so_far = (*moves, *line)
        line.append(_best(variant, so_far, analyse(variant, so_far, nodes if first.exact else 0)))
    return Advice(tuple(line), Worth.of(line[0], first))


def perfect_line(variant: Variant, moves: Sequence[str], length: int) -> tuple[str, ...]:
    """Both sides' best moves from here, in a position that is quick to solve."""
    line: tuple[str, ...] = ()
    while len(line) < length and variant.after(so_far := (*moves, *line)).turn:
        line += (_best(variant, so_far, analyse(variant, so_far)),)
    return line


def judge(variant: Variant, moves: Sequence[str], nodes: int) -> Verdict:
    """Of the last of these moves."""
    *before, played = moves
    analysis = analyse(variant, before, nodes, including=[played])
    is_best = analysis.settled.get(played) == 1 or analysis.rank(played) == max(
        map(analysis.rank, analysis.values)
    )
    best = played if is_best else _best(variant, before, analysis)
    forced = variant.after(before).count_moves() == 1
    return Verdict(best, Worth.of(best, analysis), Worth.of(played, analysis), forced)


def _best(variant: Variant, moves: Sequence[str], analysis: Analysis) -> str:
    """Of moves with the same result and no known margin, the one that looks strongest."""
    looks = {} if analysis.by_margin else engine_for(variant.game).estimate(variant.after(moves))
    return max(analysis.values, key=lambda move: (analysis.rank(move), looks.get(move, 0.0)))
