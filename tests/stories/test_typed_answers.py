"""Typing a move to a lesson or a puzzle, and answering the daily puzzle around midnight."""

import re

import pytest

from bot.features.learn.courses.catalogue import LESSONS
from bot.games.catalogue import GAMES
from tests.rig import DAY, HOUR, MINUTE
from tests.steps import browse, pit, pits, private, public, start_game
from tests.stories.test_study import finished, todays_answer


async def typed(world, move):
    return private(await world.command("alice", "move", move=move), "alice")


async def first_lesson(world):
    """Its answer is B."""
    rules = private(await world.command("alice", "rules"), "alice")
    return await browse(world, "alice", rules, "Lessons", "Start")


async def fail_a_lesson(world):
    task = await first_lesson(world)
    wrong = next(label for label in pits(task) if label[0] != "B")
    assert "Not quite" in (await browse(world, "alice", task, wrong)).text


async def test_a_typed_move_after_a_wrong_answer_is_another_try(world):
    await fail_a_lesson(world)
    await world.restart()
    assert "Correct" in (await typed(world, "b")).text
    assert "no game in play" in (await typed(world, "b")).text


@pytest.mark.parametrize("game", GAMES)
async def test_every_lesson_can_be_answered_by_typing(terminal, game):
    for lesson in LESSONS[game]:
        exercise = lesson.exercise(game)
        await terminal.type(f"alice: [id=mancala/lesson-answer/{game}/{lesson.key}]")
        for count, move in enumerate(exercise.solution):
            if exercise.line.then(*exercise.solution[:count]).position.turn is exercise.side:
                answer = await typed(terminal, move)
        assert "Correct" in answer.text


async def test_a_move_that_cannot_be_played_is_explained_and_costs_no_try(terminal):
    await fail_a_lesson(terminal)
    assert "“z”" in (await typed(terminal, "z")).text
    assert "Correct" in private(await terminal.type("alice: b"), "alice").text


async def test_a_move_that_also_fits_a_game_is_asked_about_until_they_go_back_to_it(terminal, rig):
    await start_game(terminal)
    await fail_a_lesson(terminal)
    question = await typed(terminal, "b")
    assert rig.query("SELECT moves FROM games") == [("",)]
    assert "Correct" in (await browse(terminal, "alice", question, "The lesson or puzzle")).text
    await terminal.type("alice: puzzle")
    [board] = terminal.messages()
    await terminal.press("alice", board, "C 4")
    await terminal.type("alice: move b")
    assert rig.query("SELECT moves FROM games") == [("C B",)]


async def test_a_lesson_that_was_left_takes_no_more_moves(terminal, rig):
    await fail_a_lesson(terminal)
    await rig.pass_time(HOUR)
    assert "no game in play" in (await typed(terminal, "b")).text
    await fail_a_lesson(terminal)
    await terminal.type("alice: play easy")
    assert "alice sowed B" in public(await terminal.type("alice: b")).text


async def test_a_rated_puzzle_takes_another_try(terminal, rig):
    task = private(await terminal.type("alice: next puzzle"), "alice")
    [(right,)] = rig.query(
        "SELECT exercise ->> '$.solution[0]' FROM puzzle_stock"
        " JOIN puzzle_attempts ON puzzle_id = id"
    )
    wrong = next(label[0] for label in pits(task) if label[0] != right)
    assert "doesn't do it" in (await typed(terminal, wrong)).text
    assert "✅" in private(await terminal.type(f"alice: {right}"), "alice").text


async def test_a_mistake_takes_another_try(terminal):
    await finished(terminal, "kihin", "north")
    review = private(await terminal.type("alice: review"), "alice")
    task = await browse(terminal, "alice", review, "Learn from your mistakes")
    played = re.search("alice played (.)", task.text)[1]
    await browse(terminal, "alice", task, pit(task, played))
    assert "That is no better" in (await typed(terminal, played)).text


@pytest.mark.parametrize(("late", "streak"), [(2 * MINUTE, 2), (2 * HOUR, 0)])
async def test_a_daily_puzzle_solved_just_after_midnight_counts(terminal, rig, late, streak):
    await terminal.type("alice: puzzle")
    await typed(terminal, await todays_answer(terminal))
    await rig.pass_time(2 * DAY - rig.now % DAY - 2 * MINUTE)
    puzzle = private(await terminal.type("alice: puzzle"), "alice")
    answer = await todays_answer(terminal)
    await rig.pass_time(2 * MINUTE + late)
    solved = await browse(terminal, "alice", puzzle, pit(puzzle, answer))
    assert f"streak: {streak}" in solved.text
