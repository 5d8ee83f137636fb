"""Every lesson is played through the rules, and its tactics are put to the engine."""

import pytest

from bot.ai.analysis import analyse
from bot.ai.config import SearchConfig
from bot.ai.teaching.exercises import Aim, Prover, proved_feedback
from bot.features.learn.courses.catalogue import LESSONS
from bot.games.catalogue import OFFERED, VARIANTS
from bot.games.gains import result_for, taken
from bot.games.position import replay
from bot.games.records.reading import read_position
from tests.rig import TABLE_SEEDS

EVERY = [
    pytest.param(lesson.exercise(game), lesson, id=f"{game}-{lesson.key}")
    for game, lessons in LESSONS.items()
    for lesson in lessons
]


@pytest.mark.parametrize("game", OFFERED)
def test_each_game_has_six_to_ten_that_end_with_two_or_three_tactics(game):
    kinds = [lesson.is_tactic for lesson in LESSONS[game]]
    assert 6 <= len(kinds) <= 10
    assert kinds == sorted(kinds)
    assert sum(kinds) in {2, 3}
    assert len({lesson.key for lesson in LESSONS[game]}) == len(kinds)


@pytest.mark.parametrize(("exercise", "lesson"), EVERY)
def test_its_solution_is_right_and_every_other_move_is_punished(exercise, lesson):
    start = read_position(VARIANTS[exercise.variant], exercise.start)
    prover, history = Prover(start, exercise.goal), replay(start, exercise.solution)
    for count in (at for at, played in enumerate(history) if played.side is exercise.side):
        done = exercise.solution[:count]
        feedback = proved_feedback(exercise, exercise.solution[: count + 1])
        assert feedback.is_right
        assert feedback.is_solved == (count + 1 == len(history))
        assert feedback.sequel == exercise.solution[count + 1 :][: len(feedback.sequel)]
        right = prover.right_moves(history[:count])
        assert len(right) == 1 or exercise.variant == "intermedium"
        wrong = sorted(set(exercise.line.then(*done).position.legal_moves()) - set(right))
        assert wrong or count
        for move in wrong[:: max(1, len(wrong) // 6)]:
            feedback = proved_feedback(exercise, (*done, move))
            punished = replay(start, (*done, move, *feedback.sequel))
            assert not feedback.is_right
            assert punished[-1].side is not exercise.side or punished[-1].position.outcome
            if exercise.goal.aim is Aim.GUARD:
                lost = taken(punished, exercise.side.opponent) > exercise.goal.count
                assert lost or result_for(punished[-1].position, exercise.side) < 0


@pytest.mark.parametrize(("exercise", "lesson"), [p for p in EVERY if p.values[1].is_tactic])
def test_the_engine_finds_nothing_better_than_a_tactics_answer(exercise, lesson, cache_dir):
    SearchConfig(cache_dir, TABLE_SEEDS).apply()
    values = analyse(exercise.line, including=exercise.solution[:1]).values
    assert values[exercise.solution[0]] >= max(values.values()) - 1, values
