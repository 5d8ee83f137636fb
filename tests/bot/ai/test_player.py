"""How each level plays."""

from dataclasses import replace
from random import Random

import pytest

from bot.ai.catalogue import levels_for
from bot.ai.engines.kalah import ENGINE, LEVELS
from bot.ai.levels import Level
from bot.ai.player import choose_move, think
from bot.games.catalogue import DEFAULT as KALAH
from bot.games.catalogue import VARIANTS
from bot.games.errors import GameOver
from bot.games.position import Line, Variant
from harness.matches import TARGETS, Baseline, match
from tests.steps import SAMPLED


def choices(level, text, seeds=40):
    return [ENGINE.choose(KALAH.parse(text), level, Random(seed)).move for seed in range(seeds)]


@pytest.fixture
def hurried_hard(monkeypatch):
    """Whole games at the full budget belong in the benchmark."""
    monkeypatch.setitem(LEVELS, Level.HARD, replace(LEVELS[Level.HARD], nodes=10_000))


@pytest.mark.parametrize("variant", SAMPLED.values(), ids=SAMPLED)
def test_every_level_on_offer_plays(variant):
    assert levels_for(variant)[:3] == (Level.EASY, Level.MEDIUM, Level.HARD)
    for level in levels_for(variant):
        assert choose_move(Line.of(variant), level, seed=0) in variant.start.legal_moves()


@pytest.mark.usefixtures("hurried_hard")
@pytest.mark.parametrize(
    ("level", "below", "games"),
    [
        (Level.EASY, Baseline.RANDOM, 100),
        (Level.MEDIUM, Level.EASY, 20),
        (Level.HARD, Level.MEDIUM, 10),
    ],
)
def test_each_level_beats_the_one_below(level, below, games):
    least, most = TARGETS[level]
    assert least <= match(KALAH, level, below, games).score <= most


def test_easy_is_no_weaker_for_having_bigger_handfuls_to_count():
    least, most = TARGETS[Level.EASY]
    assert least <= match(VARIANTS["kalah:seeds=6"], Level.EASY, Baseline.RANDOM, 200).score <= most


@pytest.mark.usefixtures("hurried_hard")
def test_six_seeds_with_empty_capture_is_played_too():
    variant = VARIANTS["kalah:seeds=6,empty-capture"]
    assert match(variant, Level.HARD, Level.EASY, games=2).wins == 2


@pytest.mark.usefixtures("hurried_hard")
@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_the_seed_alone_decides_how_the_same_opening_is_answered(level):
    def game(seed):
        moves = []
        while (position := KALAH.after(moves)).turn and len(moves) < 20:
            person = position.turn is KALAH.start.turn
            moves.append(
                next(position.legal_moves())
                if person
                else choose_move(Line.of(KALAH, moves), level, seed)
            )
        return tuple(moves)

    games = [game(seed) for seed in range(6)]
    assert len(set(games)) > 1
    assert games == [game(seed) for seed in range(6)]


def test_easy_takes_a_capture_that_is_easy_to_count():
    assert set(choices(Level.EASY, "1,0,2,2,1,0,11/3,3,3,3,9,3,7 s")) == {"A"}


def test_easy_usually_misses_a_capture_that_goes_round_the_board():
    position = "13,0,1,1,1,0,8/1,1,1,1,1,9,10 s"
    assert choices(Level.EASY, position).count("A") < 10
    assert set(choices(Level.MEDIUM, position)) == {"A"}


def test_easy_ignores_a_threat_that_medium_sees():
    # North's a would land in the empty b, which faces the twelve seeds in E.
    position = "2,1,1,1,12,0,14/1,0,0,0,0,0,16 s"
    assert choices(Level.EASY, position).count("E") < 10
    assert set(choices(Level.MEDIUM, position)) == {"E"}


@pytest.mark.parametrize(("moves", "best"), [([], "C"), (["C"], "F")])
def test_hard_finds_the_solved_opening_within_its_budget(moves, best):
    choice = think(Line.of(KALAH, moves), Level.HARD, seed=0)
    assert choice.move == best
    assert choice.nodes == LEVELS[Level.HARD].nodes


def test_there_is_no_move_after_the_end():
    over = Variant("kalah", KALAH.parse("0,0,0,0,0,0,24/0,0,0,0,0,0,24 -"), KALAH.parse)
    with pytest.raises(GameOver):
        choose_move(Line.of(over), Level.EASY, seed=0)
