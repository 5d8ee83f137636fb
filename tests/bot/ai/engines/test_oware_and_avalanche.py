"""How each level plays Oware and Avalanche."""

from dataclasses import replace
from random import Random

import pytest

from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.games.catalogue import VARIANTS
from bot.games.outcome import LAST_MOVE
from bot.games.sides import Side
from harness.matches import match

OWARE, AVALANCHE = VARIANTS["oware"], VARIANTS["avalanche"]


def choices(game, level, position, seeds=20):
    return [
        engine_for(VARIANTS[game]).choose(position, level, Random(seed)).move
        for seed in range(seeds)
    ]


def oware_after(text, moves):
    position = OWARE.parse(text)
    for move in moves:
        position = position.play(move).position
    return position


def first_avalanche_turn(level, seed):
    position, dice = AVALANCHE.start, Random(seed)
    while position.turn is Side.SOUTH:
        move = engine_for(VARIANTS["avalanche"]).choose(position, level, dice).move
        position = position.play(move).position
    return position


@pytest.mark.parametrize(
    ("game", "level", "below", "games"),
    [
        ("oware", Level.MEDIUM, Level.EASY, 2),
        ("oware", Level.HARD, Level.MEDIUM, 2),
        # Moving first counts for so much that a short match says little.
        ("avalanche", Level.MEDIUM, Level.EASY, 10),
        ("avalanche", Level.HARD, Level.MEDIUM, 10),
    ],
)
def test_each_level_beats_the_one_below(monkeypatch, game, level, below, games):
    # Long matches at the full budget belong in the benchmark.
    levels = engine_for(VARIANTS[game]).levels
    monkeypatch.setitem(levels, Level.HARD, replace(levels[Level.HARD], nodes=10_000))
    assert match(VARIANTS[game], level, below, games).score > 0.5


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_oware_is_not_always_opened_the_same_way(level):
    assert len(set(choices("oware", level, OWARE.start, seeds=8))) > 1


def test_easy_ignores_an_oware_threat_that_medium_sees():
    # North's f would make three in C.
    position = OWARE.parse("0,0,2,0,1,4,17/4,4,4,0,0,3,9 s")
    assert choices("oware", Level.EASY, position).count("C") < 15
    assert set(choices("oware", Level.MEDIUM, position)) == {"C"}


def test_easy_sometimes_overlooks_even_a_simple_oware_capture():
    position = OWARE.parse("1,1,1,0,0,2,19/2,2,4,0,0,0,16 s")
    assert 15 < choices("oware", Level.EASY, position, seeds=50).count("F") < 35


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_repeats_a_position_to_win(level):
    position = oware_after("0,1,0,1,0,0,21/0,0,1,0,0,1,23 s", "DfEcFaBbCdA")
    assert position.play("e").position.outcome.winner is Side.NORTH
    assert set(choices("oware", level, position, seeds=8)) == {"e"}


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_does_not_repeat_a_position_to_lose(level):
    position = oware_after("1,1,0,0,0,0,21/0,1,0,0,1,0,23 s", "AeBbDfCcAdEeFa")
    assert position.play("B").position.outcome.winner is Side.NORTH
    assert set(choices("oware", level, position, seeds=8)) == {"D"}


def test_a_repetition_is_estimated_at_its_real_result():
    position = oware_after("1,1,0,0,0,0,21/0,1,0,0,1,0,23 s", "AeBbDfCcAdEeFa")
    values = engine_for(VARIANTS["oware"]).estimate(position)
    assert values["D"] > values["B"] == -2


def test_the_last_move_before_the_cap_is_estimated_with_its_sweep():
    position = replace(OWARE.start, moves_made=LAST_MOVE - 1)
    expected = {"A": 0, "B": 0, "C": -2, "D": -4, "E": -6, "F": -8}
    assert engine_for(VARIANTS["oware"]).estimate(position) == expected


def test_the_estimate_sees_that_south_wins_avalanche():
    values = engine_for(VARIANTS["avalanche"]).estimate(AVALANCHE.start)
    assert set(values) == set("ABCDEF")
    assert 0 < values["B"] <= sum(AVALANCHE.start.cells)


def test_hard_wins_avalanche_in_its_first_turn():
    assert first_avalanche_turn(Level.HARD, seed=0).decided_for is Side.SOUTH


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_lower_levels_vary_their_first_avalanche_turn_and_seldom_win_in_it(level):
    positions = [first_avalanche_turn(level, seed) for seed in range(50)]
    assert len(set(positions)) >= 10
    assert sum(position.decided_for is Side.SOUTH for position in positions) <= 5
