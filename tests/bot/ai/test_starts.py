"""The computer follows a line's own start, and Kalah's fair starts are draws."""

import pytest

from bot.ai.advice import advise, judge
from bot.ai.analysis import analyse
from bot.ai.catalogue import levels_for, solver_for
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.catalogue import VARIANTS
from bot.games.fair import fair_starts
from bot.games.position import Line

KALAH = VARIANTS["kalah"]

QUICK_TO_PROVE = ["9,2,3,7,2,1", "4,4,3,6,6,1", "4,9,7,1,2,1"]
"""The tests' endgame table is small. `benchmarks.fair_kalah --check` proves them all."""


def line_from(variant, text):
    return Line(VARIANTS[variant], VARIANTS[variant].parse(text))


@pytest.mark.parametrize("row", QUICK_TO_PROVE)
def test_a_fair_start_is_a_draw(row):
    start = KALAH.parse(f"{row},0/{row},0 s")
    assert start in fair_starts(KALAH)
    assert solver_for(VARIANTS["kalah"]).search(start).best_take() == 24


def test_perfect_draws_with_itself_from_a_fair_start():
    line = line_from("kalah", f"{QUICK_TO_PROVE[0]},0/{QUICK_TO_PROVE[0]},0 s")
    while line.position.turn:
        line = line.then(choose_move(line, Level.PERFECT, seed=1))
    assert str(line.position) == "0,0,0,0,0,0,24/0,0,0,0,0,0,24 -"


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        ("kalah", "0,0,0,0,0,0,20/0,3,0,0,2,0,23 n"),
        ("kihin", "-,0,0,0,0,1,22/0,2,0,0,3,0,21 s"),
        ("oware", "1,0,0,0,0,1,20/0,3,0,0,2,0,21 n"),
        ("avalanche", "1,0,0,0,0,1,20/0,3,0,0,2,0,21 n"),
        ("intermedium", "a2:2/b10:2,d6:2 n"),
    ],
)
def test_every_level_hint_and_verdict_is_about_the_lines_own_start(variant, text):
    line = line_from(variant, text)
    legal = set(line.start.legal_moves())
    assert legal.isdisjoint(line.variant.start.legal_moves())
    assert {choose_move(line, level, seed=1) for level in levels_for(line.variant)} <= legal
    assert advise(line, NODE_BUDGET).line[0] in legal
    assert judge(line.then(min(legal)), NODE_BUDGET).best_move in legal


def test_a_hint_and_a_verdict_have_the_exact_values_of_that_start():
    line = line_from("kalah", "0,0,0,0,2,1,22/1,0,0,0,0,0,22 s")
    assert analyse(line).values == {"E": 0, "F": 2}
    assert advise(line, NODE_BUDGET).line[:2] == ("F", "E")
    verdict = judge(line.then("E"), NODE_BUDGET)
    assert (verdict.best_move, verdict.cost, verdict.best.exact) == ("F", 2, True)
