"""Intermedium's threats and puzzles. Any path that does a puzzle's job is right."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from bot.ai.engines.intermedium import proofs
from bot.ai.engines.intermedium.engine import ENGINE
from bot.ai.levels import Level
from bot.ai.teaching.exercises import SMALLEST_CAPTURE, Aim, Exercise, Feedback, Found, Goal
from bot.ai.teaching.self_play import played_out
from bot.games.gains import result_for, taken
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Line, Played, Position, replay

TALLEST = 8
RATING_A_STEP = 120


def threats(position: Position, move: str) -> tuple[str | None, str | None]:
    """The attack on the mover's city that `move` stops, and the one that it prepares."""
    after = position.play(move).position
    with suppress(proofs.Unproved):
        if after.turn and not proofs.winning_move(after):
            return proofs.city_threat(position), proofs.city_threat(after)
    return None, None


def find(line: Line) -> Iterator[Found]:
    start = line.start
    assert isinstance(start, Intermedium)
    if max(start.heights) <= TALLEST:
        with suppress(proofs.Unproved):
            if task := _task(line):
                goal, solution, rating = task
                yield Found.at(
                    line, goal, solution, rating + RATING_A_STEP * solution[0].count("-")
                )


def _task(line: Line) -> tuple[Goal, tuple[str, ...], int] | None:
    """A proved goal, its solution and a first rating. The engine only suggests what to prove."""
    start = line.start
    if move := proofs.winning_move(start):
        return Goal(Aim.WIN), (move,), 550
    if proofs.city_threat(start):
        move = proofs.parry(start)
        is_safe = move and _does_the_job(Goal(Aim.SAVE_CITY), start.play(move), 1)
        return (Goal(Aim.SAVE_CITY), (move,), 1050) if move and is_safe else None
    played = start.play(ENGINE.choose(start, Level.MEDIUM, Random(0)).move)
    if played.position.turn is None or proofs.winning_move(played.position):
        return None
    if proofs.must_lose_city(played.position):
        return Goal(Aim.WIN, turns=2), played_out(line, [played.move], 3), 1200
    count = taken([played], played.side)
    return (Goal(Aim.TAKE, count), (played.move,), 600) if count >= SMALLEST_CAPTURE else None


def feedback(exercise: Exercise, moves: tuple[str, ...]) -> Feedback:
    history = replay(exercise.line.start, moves)
    played, goal = history[-1], exercise.goal
    turns_left = goal.turns - len(history) // 2
    is_right, after = _does_the_job(goal, played, turns_left), played.position
    if after.turn is None or (is_right and turns_left == 1):
        return Feedback(is_right, is_solved=is_right)
    reply = proofs.winning_move(after) or proofs.parry(after) or ENGINE.best_of(after)
    return Feedback(is_right, (reply,))


def _does_the_job(goal: Goal, played: Played, turns_left: int) -> bool:
    after = played.position
    if after.turn is None:
        return result_for(after, played.side) > 0
    if goal.aim is Aim.TAKE:
        return taken([played], played.side) >= goal.count
    if goal.aim is Aim.SAVE_CITY:
        return proofs.winning_move(after) is None
    return turns_left > 1 and proofs.must_lose_city(after)
