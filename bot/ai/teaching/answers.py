"""Judges a move in a rated puzzle, and explains the answer."""

from dataclasses import replace

from bot.ai.advice import Explanation, Variation, Worth
from bot.ai.solvers.solver import NODE_BUDGET
from bot.ai.teaching.catalogue import coach_of
from bot.ai.teaching.exercises import Aim, Exercise, Feedback, proved_feedback
from bot.ai.teaching.lines import beside_a_worse_move, compare, weigh
from bot.ai.teaching.self_play import best_move, played_out
from bot.games.position import replay


def feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    """Judge the last of `moves`, which is the solver's."""
    line, solution = exercise.line, exercise.solution
    if own_feedback := coach_of(line.variant).feedback:
        return own_feedback(exercise, moves)
    if exercise.goal.aim is not Aim.KEEP_WIN:
        return proved_feedback(exercise, moves)
    if moves != solution[: len(moves)]:
        return Feedback(is_right=False, sequel=played_out(line, moves)[len(moves) :])
    rest = replay(line.start, solution)[len(moves) :]
    count = next((at for at, played in enumerate(rest) if played.side is exercise.side), 0)
    return Feedback(True, solution[len(moves) :][:count], is_solved=not rest)


def explain_answer(exercise: Exercise, done: tuple[str, ...], wrong: str) -> Explanation:
    """Explain the right move after those that are `done`, beside `wrong` or a tempting one."""
    line, solution = exercise.line.then(*done), exercise.solution
    rest = solution[len(done) :] if done == solution[: len(done)] else ()
    rest = rest or (best_move(line.variant, line.position),)
    analysis = weigh(line, NODE_BUDGET, [rest[0], wrong or rest[0]])

    def variation(*moves: str) -> Variation:
        """The moves, with their worth if it is exact. An estimate is no part of a proof."""
        return Variation(moves, Worth.of(moves[0], analysis) if analysis.exact else None)

    if wrong:
        return compare(line, variation(*rest), variation(wrong))
    if not line.start.has_few_moves:  # where other paths may be right too
        others = (m for m in analysis.values if not feedback(exercise, (*done, m)).is_right)
        analysis = replace(analysis, values={m: analysis.values[m] for m in (rest[0], *others)})
    return beside_a_worse_move(line, variation(*rest), analysis)
