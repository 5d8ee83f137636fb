"""Finds two kinds of puzzle in the two-row games."""

from collections.abc import Iterator

from bot.ai.catalogue import engine_for, solver_for
from bot.ai.teaching.exercises import SMALLEST_CAPTURE, Aim, Found, Goal, Prover
from bot.ai.teaching.self_play import played_out
from bot.games.events import Sown
from bot.games.gains import result_for, taken
from bot.games.position import Line, Played, Position, replay, turns_of

MOST_MOVES = 3
MOST_SEEDS = 24
"""The most in play in a solver's puzzle: few enough to work out, and to solve at once."""
CLEARLY_BEST = 2.0
"""The engine's least margin, in seeds, for an answer. With less, a capture might backfire."""


def only_wins(line: Line) -> Iterator[Found]:
    """A puzzle in a solved game, which goes on for as long as exactly one move wins."""
    start = line.start
    if start.in_play > MOST_SEEDS or not (move := _only_win(line)):
        return
    solution: tuple[str, ...] = (move,)
    for steps in range(1, MOST_MOVES + 1):
        longer = solution
        if line.then(*solution).position.turn is not start.turn:
            longer = played_out(line, solution, len(turns_of(replay(start, solution))) + 1)
        if steps == MOST_MOVES or not (move := _only_win(line.then(*longer))):
            break
        solution = (*longer, move)
    rating = 450 + 45 * start.in_play + 150 * steps + _surprise(start, solution[0])
    is_obvious = start.play(solution[0]).position.outcome
    yield Found.at(line, Goal(Aim.KEEP_WIN), solution, 700 if is_obvious else rating)


def _only_win(line: Line) -> str | None:
    position = line.position
    if position.count_moves() < 2:
        return None
    values = solver_for(line.variant).values(position) or {}
    winning = [move for move, value in values.items() if value > 0]
    return winning[0] if len(winning) == 1 else None


def _surprise(start: Position, answer: str) -> int:
    """The rating to add if another move gains more at once, which makes the answer harder."""

    def gain(played: Played) -> int:
        return played.position.gained_since(start, played.side)

    most = max(gain(start.play(move)) for move in start.legal_moves())
    return 250 if gain(start.play(answer)) < most else 0


def combinations(line: Line) -> Iterator[Found]:
    """Puzzles to force a win or a capture. The engine's line only suggests what to prove."""
    start, engine = line.start, engine_for(line.variant)
    history = replay(start, played_out(line, [engine.best_of(start)], 2 * MOST_MOVES - 1))
    side = history[0].side
    for turns in range(1, MOST_MOVES + 1):
        last = history[2 * turns - 2 : 2 * turns - 1]
        count = taken(history[: 2 * turns - 1], side)
        if not last or not taken(last, side) or count < SMALLEST_CAPTURE + turns - 1:
            continue
        wins = result_for(last[0].position, side) > 0
        goal = Goal(Aim.WIN, turns=turns) if wins else Goal(Aim.TAKE, count, turns=turns)
        solution = _only_way(start, goal)
        if len(solution) == 2 * turns - 1 and _is_clearly_best(line, solution[0]):
            lifted = len(start.play(solution[0]).all_of(Sown)[0].path)
            rating = 350 + 400 * turns + 20 * lifted + _surprise(start, solution[0])
            yield Found.at(line, goal, solution, rating)


def _only_way(start: Position, goal: Goal) -> tuple[str, ...]:
    """The moves that reach the goal. Empty unless exactly one keeps it at each step."""
    prover, moves = Prover(start, goal), tuple[str, ...]()
    while len(right := prover.right_moves(replay(start, moves))) == 1:
        moves += (right[0],)
        feedback = prover.feedback(replay(start, moves))
        if feedback.is_solved:
            return moves
        moves += feedback.sequel
    return ()


def _is_clearly_best(line: Line, answer: str) -> bool:
    values = engine_for(line.variant).estimate(line.start)
    return all(v <= values[answer] - CLEARLY_BEST for move, v in values.items() if move != answer)
