"""What each move in a position is worth: exactly where that is within reach, else as a guess."""

from collections.abc import Sequence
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
    """Among estimates, 1 or -1 for a move that wins or loses at once. It outranks any guess."""

    def rank(self, move: str) -> tuple[int, float]:
        return self.settled.get(move, 0), self.values[move]

    @property
    def best(self) -> str | None:
        return max(self.values, key=self.rank, default=None)


def analyse(line: Line, nodes: int | None = None, including: Sequence[str] = ()) -> Analysis:
    """`nodes` bounds the exact search. Without it, a solved variant takes as long as it needs."""
    variant, position = line.variant, line.position
    if position.turn is None:
        return Analysis({}, exact=True)
    is_solvable = variant.id in SOLVED and nodes != 0
    if is_solvable and (values := solver_for(variant.game).values(position, nodes)):
        return Analysis(dict(values), exact=True, by_margin=ai_of(variant).solves_margin)
    guesses = engine_for(variant.game).estimate(position, including)
    ends = {move: position.play(move).position.outcome for move in guesses}
    settled = {
        m: 1 if end.winner is position.turn else -1 for m, end in ends.items() if end and end.winner
    }
    return Analysis(guesses, exact=False, settled=settled)
