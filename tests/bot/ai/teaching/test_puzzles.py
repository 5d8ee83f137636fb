"""Puzzles are checked by other means than those that found them."""

from itertools import islice
from random import Random

import pytest

from bot.ai.analysis import analyse
from bot.ai.engines.intermedium import proofs
from bot.ai.teaching.answers import feedback
from bot.ai.teaching.exercises import Aim
from bot.ai.teaching.finding import PUZZLE_GAMES, find_puzzle, starter_puzzles
from bot.games.catalogue import VARIANTS
from bot.games.events import CityTaken
from bot.games.gains import result_for, taken
from bot.games.position import replay


def puzzles_of(game):
    """The starters, and one that is new."""
    new = (find_puzzle(VARIANTS[game], seed, 1500) for seed in range(5000, 5020))
    found = [*(each for each in starter_puzzles() if each.exercise.variant == game)]
    return [each.exercise for each in (*found, next(filter(None, new)))]


def steps(exercise):
    """The moves before each of the solver's, and that one."""
    history = replay(exercise.line.start, exercise.solution)
    own = [at for at, played in enumerate(history) if played.side is exercise.side]
    assert 1 <= len(own) <= 3
    return [(exercise.solution[:at], exercise.solution[at]) for at in own]


@pytest.mark.parametrize("game", ["kalah", "kihin"])
def test_in_a_solved_game_exactly_one_move_wins_at_each_step(game):
    for exercise in puzzles_of(game):
        for before, move in steps(exercise):
            values = analyse(exercise.line.then(*before)).values
            assert [each for each, value in values.items() if value > 0] == [move]


def forces(position, side, is_done, plies, history):
    if history and (is_done(history) or result_for(position, side) > 0):
        return True
    onward = (position.play(move) for move in position.legal_moves())
    results = (forces(p.position, side, is_done, plies - 1, (*history, p)) for p in onward)
    return bool(plies and position.turn) and (any if position.turn is side else all)(results)


def test_in_oware_exactly_one_move_reaches_the_goal_against_every_defence():
    for exercise in puzzles_of("oware")[::2]:
        goal, side = exercise.goal, exercise.side

        def is_done(history, goal=goal, side=side):
            return goal.aim is Aim.TAKE and taken(history, side) >= goal.count

        for before, move in steps(exercise):
            right = []
            for each in exercise.line.then(*before).position.legal_moves():
                history = replay(exercise.line.start, (*before, each))
                plies = 2 * goal.turns - 1 - len(history)
                right += [each] * forces(history[-1].position, side, is_done, plies, history)
            assert right == [move]


@pytest.mark.parametrize("game", PUZZLE_GAMES)
def test_a_solution_is_accepted_step_by_step_and_a_wrong_move_is_played_out(game):
    for exercise in puzzles_of(game)[::5]:
        for before, move in steps(exercise):
            answer = feedback(exercise, (*before, move))
            assert answer.is_right
            assert answer.is_solved == (len(before) + 1 == len(exercise.solution))
        tries = islice(exercise.line.start.legal_moves(), 40)
        wrong = next(m for m in tries if not feedback(exercise, (m,)).is_right)
        punished = exercise.line.then(wrong, *feedback(exercise, (wrong,)).sequel)
        assert len(punished.moves) > 1 or punished.position.outcome


def test_in_intermedium_any_path_that_does_the_job_is_right():
    counts = []
    for exercise in (e for e in puzzles_of("intermedium") if e.goal.aim is Aim.TAKE):
        start, goal = exercise.line.start, exercise.goal
        moves = [
            m
            for m in islice(start.legal_moves(), 1500)
            if taken([start.play(m)], start.turn) >= goal.count
        ]
        assert all(feedback(exercise, (move,)).is_solved for move in moves[:3])
        counts.append(len(moves))
    assert max(counts) > 1


def takes_city(position):
    return any(position.play(move).all_of(CityTaken) for move in position.legal_moves())


def test_a_proof_that_the_city_must_fall_agrees_with_trying_every_reply():
    dice, verdicts = Random(1), []
    while len(verdicts) < 25:
        near = dice.sample(["b7", "d7", "f7", "c8", "e8", "b9", "f9"], 1)
        guards = dice.sample(
            ["a9", "c9", "e9", "g9", "b10", "f10", "d8", "b8", "f8", "c7", "e7"], 6
        )
        south = ",".join(sorted(["c10:1", "e10:1", "a2:2", f"{near[0]}:3"]))
        north = ",".join(
            sorted(f"{c}:{h}" for c, h in zip(guards, (3, 2, 1, 1, 1, 1), strict=True))
        )
        position = VARIANTS["intermedium"].parse(f"{south}/{north} n")
        if proofs.city_threat(position):
            replies = (position.play(move).position for move in position.legal_moves())
            verdicts.append(all(after.turn and takes_city(after) for after in replies))
            assert proofs.must_lose_city(position) == verdicts[-1], str(position)
    assert len(set(verdicts)) == 2
