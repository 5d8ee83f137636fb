"""How each game is taught. It imports no numba until a search is needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.ai.teaching import row_puzzles
from bot.ai.teaching.exercises import Exercise, Feedback, Found
from bot.ai.teaching.ideas import intermedium as intermedium_ideas
from bot.ai.teaching.ideas import kihin, rows
from bot.ai.teaching.ideas.idea import Finding, Play
from bot.games.position import Line, Position, Variant


@dataclass(frozen=True, slots=True)
class Coach:
    ideas: Callable[[Play, Play | None], Iterator[Finding]] = rows.ideas
    """Finds what the best line does that another doesn't."""
    puzzles: Callable[[Line], Iterator[Found]] | None = None
    """Finds the rated puzzles in a position, if the game has any."""
    most_positions: int | None = None
    """How many of a game's positions to search, where all would keep a live game waiting."""
    feedback: Callable[[Exercise, tuple[str, ...]], Feedback] | None = None
    """Judges a move in a puzzle, where trying every reply would take too long."""
    threats: Callable[[Position, str], tuple[str | None, str | None]] | None = None
    """Finds the winning move that a move stops, and the one that it threatens."""
    horizons: tuple[int, ...] = (6, 12, 24)
    """How many turns to follow two unsolved lines for. Each is tried until the lines differ."""


def _find_sieges(line: Line) -> Iterator[Found]:
    from bot.ai.teaching import intermedium  # noqa: PLC0415 - importing compiles it

    return intermedium.find(line)


def _siege_feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    from bot.ai.teaching import intermedium  # noqa: PLC0415

    return intermedium.feedback(exercise, moves)


def _city_threats(position: Position, move: str) -> tuple[str | None, str | None]:
    from bot.ai.teaching import intermedium  # noqa: PLC0415

    return intermedium.threats(position, move)


COACHES = {
    "kalah": Coach(puzzles=row_puzzles.only_wins),
    "kihin": Coach(kihin.ideas, row_puzzles.only_wins),
    "oware": Coach(puzzles=row_puzzles.combinations, most_positions=16),
    "intermedium": Coach(
        intermedium_ideas.ideas,
        _find_sieges,
        feedback=_siege_feedback,
        threats=_city_threats,
        horizons=(4, 8),
    ),
}


def coach_of(variant: Variant) -> Coach:
    return COACHES.get(variant.game) or Coach()
