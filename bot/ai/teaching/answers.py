"""Judges a move in a rated puzzle, and explains the answer."""

from dataclasses import replace

from bot.ai.advice import Explanation, Variation, Worth
from bot.ai.solvers.solver import NODE_BUDGET
from bot.ai.teaching.exercises import Aim, Exercise, Feedback, proved_feedback
from bot.ai.teaching.lines import beside_a_worse_move, best_move, compare, played_out, weigh
from bot.games.position import replay
from bot.games.rows import RowPosition


def feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    """On the last of `moves`, which is the solver's."""
    line, solution = exercise.line, exercise.solution
    if not isinstance(line.start, RowPosition):
        from bot.ai.teaching import sieges  # noqa: PLC0415 - importing compiles it

        return sieges.feedback(exercise, moves)
    if exercise.goal.aim is not Aim.KEEP_WIN:
        return proved_feedback(exercise, moves)
    if moves != solution[: len(moves)]:
        return Feedback(is_right=False, sequel=played_out(line, moves)[len(moves) :])
    rest = replay(line.start, solution)[len(moves) :]
    count = next((at for at, played in enumerate(rest) if played.side is exercise.side), 0)
    return Feedback(True, solution[len(moves) :][:count], is_solved=not rest)


def explain_answer(exercise: Exercise, done: tuple[str, ...], wrong: str = "") -> Explanation:
    """From the position after the moves that are `done`: beside `wrong`, or a tempting move."""
    line, solution = exercise.line.then(*done), exercise.solution
    rest = solution[len(done) :] if done == solution[: len(done)] else ()
    rest = rest or (best_move(line.variant, line.position),)
    analysis = weigh(line, NODE_BUDGET, [rest[0], wrong or rest[0]])

    def variation(*moves: str) -> Variation:
        """An estimate is no part of a proof."""
        return Variation(moves, Worth.of(moves[0], analysis) if analysis.exact else None)

    if wrong:
        return compare(line, variation(*rest), variation(wrong))
    if not isinstance(line.start, RowPosition):  # where other paths may be right too
        others = (m for m in analysis.values if not feedback(exercise, (*done, m)).is_right)
        analysis = replace(analysis, values={m: analysis.values[m] for m in (rest[0], *others)})
    return beside_a_worse_move(line, variation(*rest), analysis)
