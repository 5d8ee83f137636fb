"""What each move in a position is worth: exactly where that is within reach, else as a guess."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.ai.catalogue import SOLVED, ai_of, engine_for, solver_for
from bot.games.position import Line


@dataclass(frozen=True, slots=True)
class Analysis:
    values: dict[str, float]
    """For the mover. Where there are too many moves to weigh, only the likeliest are here."""
    exact: bool
    """If so, the values are as `Solver.values` gives them; if not, as `Engine.estimate` does."""
    by_margin: bool = True
    """If not, a value says only whether the move wins."""
    settled: dict[str, int] = field(default_factory=dict)
    """Among estimates, 1 or -1 for a move that wins or loses at once. It outranks any guess,
    and `analyse` moves its value as far as is needed to show that."""

    def rank(self, move: str) -> tuple[int, float]:
        return self.settled.get(move, 0), self.values[move]

    @property
    def best(self) -> str | None:
        return max(self.values, key=self.rank, default=None)


def analyse(line: Line, nodes: int | None = None, including: Sequence[str] = ()) -> Analysis:
    """Value each move. `nodes` bounds the exact search, which otherwise runs to its end."""
    variant, position = line.variant, line.position
    if position.turn is None:
        return Analysis({}, exact=True)
    is_solvable = variant.id in SOLVED and nodes != 0
    if is_solvable and (values := solver_for(variant).values(position, nodes)):
        return Analysis(dict(values), exact=True, by_margin=ai_of(variant).solves_margin)
    return _estimated(line, including)


def analyse_best(line: Line, nodes: int, including: Mapping[str, int | None]) -> Analysis:
    """As `analyse` in an unfinished game, but as cheaply as `Solver.best_values` allows."""
    variant = line.variant
    if variant.id in SOLVED and (
        values := solver_for(variant).best_values(line.position, nodes, including)
    ):
        return Analysis(dict(values), exact=True, by_margin=ai_of(variant).solves_margin)
    return _estimated(line, list(including))


def _estimated(line: Line, including: Sequence[str]) -> Analysis:
    variant, position = line.variant, line.position
    guesses = engine_for(variant).estimate(position, including)
    ends = {move: position.play(move).position.outcome for move in guesses}
    settled = {
        m: 1 if end.winner is position.turn else -1 for m, end in ends.items() if end and end.winner
    }
    return Analysis(_in_rank_order(guesses, settled), exact=False, settled=settled)


def _in_rank_order(guesses: dict[str, float], settled: dict[str, int]) -> dict[str, float]:
    """Put a win on the spot above every other value, and a loss below, even after rounding.

    Otherwise a narrow loss would seem better than playing on from far behind.
    """
    values = dict(guesses)
    for sign in (1, -1):
        ending = [move for move in values if settled.get(move) == sign]
        others = [sign * values[move] for move in values if move not in ending]
        if ending and others:
            nearest = min(sign * values[move] for move in ending)
            shift = max(round(max(others)) + 1 - nearest, 0)
            values |= {move: values[move] + sign * shift for move in ending}
    return values
