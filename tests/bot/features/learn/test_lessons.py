"""Every lesson is played through the rules, and its tactics are put to the engine."""

import re

import pytest

from bot.ai.analysis import analyse
from bot.ai.config import SearchConfig
from bot.ai.teaching.exercises import Aim, Prover, proved_feedback
from bot.ai.teaching.ideas.idea import Idea
from bot.features.learn.courses.catalogue import LESSONS, lessons_on_ideas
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
def test_each_game_teaches_its_rules_and_then_its_tactics(game):
    kinds = [lesson.is_tactic for lesson in LESSONS[game]]
    assert kinds == sorted(kinds)
    assert kinds.count(False) >= 4
    assert kinds.count(True) >= 2
    assert len({lesson.key for lesson in LESSONS[game]}) == len(kinds)


def test_every_idea_has_a_lesson():
    assert {idea for game in OFFERED for idea in lessons_on_ideas(VARIANTS[game])} == set(Idea)


def test_a_city_is_sown_on_in_a_lesson_before_any_answer_needs_it():
    through_it = [
        each.key for each in LESSONS["intermedium"] if re.search(r"\bd1\b", each.solution)
    ]
    assert through_it == ["home", "defend"]


@pytest.mark.parametrize(("exercise", "lesson"), EVERY)
def test_its_solution_is_right_and_every_other_move_is_punished(exercise, lesson):
    start = read_position(VARIANTS[exercise.variant], exercise.start)
    prover, history = Prover(start, exercise.goal), replay(start, exercise.solution)
    for count in (at for at, played in enumerate(history) if played.side is exercise.side):
        done = exercise.solution[:count]
        feedback = proved_feedback(exercise, exercise.solution[: count + 1])
        assert feedback.is_right
        assert feedback.is_solved == all(p.side is not exercise.side for p in history[count + 1 :])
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
