from random import Random

import pytest

from bot.ai.catalogue import levels_for, table_for
from bot.ai.levels import Level
from bot.ai.solvers.kalah.solver import KalahSolver
from bot.games.catalogue import CLASSIC, DEFAULT
from tests.steps import vectors


@pytest.fixture(scope="module")
def solver(cache_dir):
    return KalahSolver(cache_dir, 8, "classic")


def test_it_gives_every_recorded_value(solver):
    for vector in vectors("classic-values"):
        assert solver.values(CLASSIC.after(vector["moves"].split())) == vector["values"]


def test_emptying_your_row_ends_the_game_above_the_table_too(solver):
    position = CLASSIC.parse("0,0,0,0,0,2,20/3,3,3,3,3,3,8 s")
    assert solver.values(position) == {"F": 21 - 27}


def test_the_start_is_worth_eight_and_comes_from_the_book(solver):
    assert solver.best_values(CLASSIC.start, 0, {}) == {"C": 8}
    assert solver.choose(CLASSIC.start, Random(0)).nodes == 0


def test_only_perfect_at_classic_wants_its_table():
    wanted = {level: table_for(CLASSIC, level) for level in levels_for(CLASSIC)}
    assert {level: table for level, table in wanted.items() if table} == {Level.PERFECT: "classic"}
    assert table_for(DEFAULT, Level.PERFECT) == "kalah"
