"""How each level plays Intermedium."""

import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from bot.ai.engines.intermedium.engine import ENGINE, LEVELS
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import VARIANTS
from bot.games.intermedium.rules import PUBLISHED, START, parse
from bot.games.position import Line
from harness.matches import TARGETS, Baseline, match
from tests.bot.ai.intermedium_positions import (
    can_save_city,
    can_take_city,
    every_move,
    planted_win,
    skirmish,
    wins,
)

INTERMEDIUM = VARIANTS["intermedium"]

every_level = pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
careful_levels = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
both_rules = pytest.mark.parametrize("rules", [START, PUBLISHED], ids=["usual", "published"])


def reply(position, level, seed=0):
    return position.play(ENGINE.choose(position, level, Random(seed)).move)


@pytest.fixture
def hurried_hard(monkeypatch):
    """Whole games at the full budget belong in the benchmark."""
    monkeypatch.setitem(LEVELS, Level.HARD, replace(LEVELS[Level.HARD], search_nodes=20_000))


@every_level
@both_rules
@pytest.mark.parametrize("height", [17, 18, 30, 43, 44])
def test_a_tall_stack_takes_the_city_from_across_the_board(level, rules, height):
    position = rules.parse(f"a2:{height}/a7:2,g3:2,g7:2 s")
    assert reply(position, level).position.outcome.reason == "city"


@every_level
def test_a_tall_stack_that_cannot_reach_the_city_takes_the_last_stacks(level):
    endings = [reply(planted_win(seed, 12, prey=3), level) for seed in range(20)]
    assert all(map(wins, endings))
    assert sum(played.position.outcome.reason == "no-stack" for played in endings) >= 5


@pytest.mark.usefixtures("hurried_hard")
def test_medium_and_hard_save_the_city_whenever_it_can_be_saved():
    threats = (
        position
        for position in (skirmish(seed, tallest=4) for seed in range(250))
        if can_take_city(replace(position, turn=position.turn.opponent))
        and not any(map(wins, every_move(position)))
        and can_save_city(position)
    )
    answers = [reply(each, level) for each in threats for level in (Level.MEDIUM, Level.HARD)]
    assert len(answers) >= 10
    assert not any(can_take_city(played.position) for played in answers)


@careful_levels
def test_a_tall_stack_saves_the_city_by_capturing_both_attackers(level):
    # Either stack of three can strike, and can replace a captured piece on its way.
    position = parse("a2:1,a4:8,b1:1,b3:1,f1:1,f3:1,g2:1/a9:2,b2:3,c1:1,d2:1,e1:1,f2:3 s")
    assert can_take_city(replace(position, turn=position.turn.opponent))
    for seed in range(3):
        after = reply(position, level, seed).position
        assert after.turn is not None
        assert not can_take_city(after)


def test_easy_sees_a_near_threat_but_not_a_far_one():
    def saves(attacker):
        position = parse(f"c2:1,d3:1,e2:1,f3:3,a8:2,g8:2/c1:1,d2:1,a9:2,{attacker} s")
        assert can_take_city(replace(position, turn=position.turn.opponent))
        assert not can_take_city(reply(position, Level.MEDIUM).position)
        return sum(not can_take_city(reply(position, Level.EASY, n).position) for n in range(10))

    assert saves("g3:1,f2:2") == 10
    assert saves("g5:1,f4:4") < 5


@every_level
def test_no_level_sows_its_last_stack_into_single_pieces(level):
    position = parse("a2:3,d5:1/a9:2,g9:2 s")
    assert {reply(position, level, seed).move for seed in range(5)} == {"a2-b3-c4-d5"}


@every_level
@both_rules
@pytest.mark.parametrize(
    "text",
    [
        "a2:30,g2:2/a7:4,a9:4,c7:4,c9:4,e7:4,e9:4,g7:4,g9:4 n",
        "a2:44/a1:2,g1:2,d10:40 n",
        "a2:2,c2:1,e2:1,d3:1,g10:30/d6:30,a1:2 s",
    ],
)
def test_tall_stacks_stay_within_the_usual_nodes_and_memory(level, rules, text):
    position = rules.parse(text)
    tracemalloc.start()
    try:
        choice = ENGINE.choose(position, level, Random(0))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    position.play(choice.move)
    assert 0 < choice.nodes <= LEVELS[level].nodes
    assert peak < 1_500_000


@pytest.mark.usefixtures("hurried_hard")
@every_level
def test_the_seed_alone_decides_how_the_same_opening_is_answered(level):
    def game(seed):
        moves = []
        for _ in range(3):
            moves.append(next(INTERMEDIUM.after(moves).legal_moves()))
            moves.append(choose_move(Line.of(INTERMEDIUM, moves), level, seed))
        return tuple(moves)

    games = [game(seed) for seed in range(6)]
    assert len(set(games)) > 1
    assert games == [game(seed) for seed in range(6)]


@pytest.mark.usefixtures("hurried_hard")
@pytest.mark.parametrize(
    ("level", "below", "games"),
    [
        (Level.EASY, Baseline.RANDOM, 20),
        (Level.MEDIUM, Level.EASY, 10),
        (Level.HARD, Level.MEDIUM, 6),
        (Level.HARD, Baseline.GREEDY, 4),
    ],
)
def test_each_level_beats_the_one_below(level, below, games):
    least, most = TARGETS[level]
    assert least <= match(INTERMEDIUM, level, below, games).score <= most
