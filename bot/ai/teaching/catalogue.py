"""How each game is taught. It imports no numba until a puzzle needs a search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.ai.teaching import kihin, rows
from bot.ai.teaching.exercises import Exercise, Feedback, Found
from bot.ai.teaching.intermedium import measures as intermedium
from bot.ai.teaching.points import Measures
from bot.games.position import Line, Variant


@dataclass(frozen=True, slots=True)
class Coach:
    measures: Measures
    """What tells two lines apart when neither gains on the other."""
    puzzles: Callable[[Line], Iterator[Found]] | None = None
    """Finds the rated puzzles in a position, if the game has any."""
    most_positions: int | None = None
    """How many of a game's positions to search, where all would keep a live game waiting."""
    feedback: Callable[[Exercise, tuple[str, ...]], Feedback] | None = None
    """Judges a move in a puzzle, where trying every reply would take too long."""
    horizons: tuple[int, ...] = (6, 12, 24)
    """How many turns to follow two unsolved lines for. Each is tried until the lines differ."""


def _find_sieges(line: Line) -> Iterator[Found]:
    from bot.ai.teaching.intermedium import sieges  # noqa: PLC0415 - importing compiles it

    return sieges.find(line)


def _siege_feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    from bot.ai.teaching.intermedium import sieges  # noqa: PLC0415

    return sieges.feedback(exercise, moves)


COACHES = {
    "kalah": Coach(rows.measures, rows.only_wins),
    "kihin": Coach(kihin.measures, rows.only_wins),
    "oware": Coach(rows.measures, rows.combinations, most_positions=16),
    "intermedium": Coach(
        intermedium.measures, _find_sieges, feedback=_siege_feedback, horizons=(4, 8)
    ),
}


def coach_of(variant: Variant) -> Coach:
    return COACHES.get(variant.game) or Coach(rows.measures)
