"""The array kernel agrees with the rules, under any ruleset."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.engines.rows import pit_of
from bot.ai.engines.sowing import SowingSearch, board_of
from bot.ai.kernels.rows.board import EXTRA_TURN, OVER, SEED, TURN_ENDS, WIN
from bot.ai.kernels.rows.search import EXTRA_TURN_DEPTH, TURN_DEPTH
from bot.ai.kernels.sowing import rules as kernel
from bot.ai.levels import Level
from bot.games.catalogue import VARIANTS
from bot.games.gains import result_for
from bot.games.rows import LAYOUTS
from bot.games.sowing.rules import Rule, Sowing
from harness.matches import TARGETS, Baseline, match
from tests.steps import SAMPLED

STARTS = {name: each.start for name, each in SAMPLED.items() if isinstance(each.start, Sowing)}


def game_of(position):
    return position.layout.width, int(position.rules), position.layout.pits[position.turn].start


def positions_from(position, seed):
    dice = Random(seed)
    while position.turn:
        yield (position := replace(position, moves_made=0))
        position = position.play(dice.choice(list(position.legal_moves()))).position
        if dice.random() < 0.002:  # some rulesets would never end
            return


def assert_moves_agree(start, seed):
    for position in positions_from(start, seed):
        statuses = {None: OVER, position.turn: EXTRA_TURN, position.turn.opponent: TURN_ENDS}
        for move in position.legal_moves():
            board, after = board_of(position).tolist(), position.play(move).position
            assert kernel.play(board, *game_of(position), pit_of(move)) == statuses[after.turn]
            assert np.array_equal(board, board_of(after))


def test_it_numbers_the_rules_as_the_engine_does():
    assert all(getattr(kernel, rule.name) == rule for rule in Rule)


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_its_move_is_the_move_in_the_rules(start):
    for seed in range(4):
        assert_moves_agree(start, seed)


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(list(LAYOUTS)), st.sets(st.sampled_from(Rule)), st.integers(0, 99))
def test_so_it_is_in_a_game_that_nobody_has_written_yet(width, chosen, seed):
    rules = Rule(sum(chosen))
    rules |= Rule.OWN_STORE if Rule.RELAY in rules else 0
    rules &= ~Rule.MAJORITY if Rule.RACE in rules else rules
    assert_moves_agree(Sowing(LAYOUTS[width].filled(3), rules=rules), seed)


def minimax(position, move, depth):
    mover, after = position.turn, position.play(move).position
    if after.turn is None:
        return WIN * result_for(after, mover) + SEED * after.lead(mover)
    sign, spent = (1, EXTRA_TURN_DEPTH) if after.turn is mover else (-1, TURN_DEPTH)
    if depth <= spent:
        return sign * kernel.evaluate(board_of(after).tolist(), *game_of(after))
    return sign * max(minimax(after, reply, depth - spent) for reply in after.legal_moves())


@pytest.mark.parametrize("game", ["basic", "mangala", "togyzkumalak", "bestemshe"])
def test_a_short_search_agrees_with_plain_minimax(game):
    for position in list(positions_from(STARTS[game], seed=1))[::-6]:
        for move in position.legal_moves():
            search = SowingSearch(position, nodes=10_000)
            assert search.value(move, turns=2) == minimax(position, move, 2 * TURN_DEPTH)


@pytest.mark.parametrize("game", ["basic", "mangala", "bestemshe"])
def test_medium_beats_easy_and_easy_beats_chance(game):
    assert match(VARIANTS[game], Level.MEDIUM, Level.EASY, 12).score >= TARGETS[Level.MEDIUM][0]
    assert match(VARIANTS[game], Level.EASY, Baseline.RANDOM, 40).score > 0.5
