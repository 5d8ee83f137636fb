"""Master, with a small budget: its strength at the full one is for the benchmark."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from bot.ai.engines.oware.engine import ENGINE, LEVELS
from bot.ai.engines.rows import packed_rows
from bot.ai.kernels.oware import endgame
from bot.ai.kernels.rows.indexing import PITS_MASK, index_of
from bot.ai.levels import Level
from bot.games.catalogue import VARIANTS
from bot.games.oware import RETIRED, Oware
from bot.games.sides import Side
from harness.matches import match
from tests.bot.ai.engines.test_oware_and_avalanche import oware_after

OWARE = VARIANTS["oware"]
NODES = 20_000


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    for level in (Level.HARD, Level.MASTER):
        monkeypatch.setitem(LEVELS, level, replace(LEVELS[level], nodes=NODES))


def scattered(seeds, dice, stores=(0, 0)):
    pits = np.bincount([0, 6, *dice.choices(range(12), k=seeds - 2)], minlength=12).tolist()
    return Oware((*pits[:6], stores[0], *pits[6:], stores[1]))


def lead(position, side):
    return position.score(side) - position.score(side.opponent)


def test_it_beats_hard_with_the_same_budget():
    assert match(OWARE, Level.MASTER, Level.HARD, 4).score > 0.8


def test_it_keeps_to_its_budget_and_varies_but_a_seed_repeats():
    choices = [ENGINE.choose(OWARE.after("Ff"), Level.MASTER, Random(n)) for n in range(12)]
    assert {choice.nodes for choice in choices} == {NODES}
    assert len({choice.move for choice in choices}) > 1
    assert ENGINE.choose(OWARE.after("Ff"), Level.MASTER, Random(3)) == choices[3]


def test_the_table_holds_what_the_rules_give_when_endless_play_gains_nothing():
    @cache
    def gain(cells, turn, moves):
        if not moves:
            return 0
        best = -99
        for move in (position := Oware(cells, turn)).legal_moves():
            after = position.play(move).position
            value = lead(after, turn)
            if after.outcome is None:
                pits = (*after.cells[:6], 0, *after.cells[7:13], 0)
                value -= gain(pits, turn.opponent, moves - 1)
            best = max(best, value)
        return best

    table, dice = endgame.build(4), Random(0)
    positions = [scattered(4, dice) for _ in range(60)]
    found = [table[index_of(*(row & PITS_MASK for row in packed_rows(p)))] for p in positions]
    assert found == [gain(p.cells, Side.SOUTH, 60) for p in positions]
    assert len(set(found)) >= 4


def test_it_collects_what_the_table_promises():
    table, dice, wins = endgame.build(8), Random(1), 0
    for _ in range(20):
        position = scattered(8, dice, (20, 20))
        if table[index_of(*(row & PITS_MASK for row in packed_rows(position)))] >= 3:
            while position.turn:
                level = Level.MASTER if position.turn is Side.SOUTH else Level.MEDIUM
                position = position.play(ENGINE.choose(position, level, dice).move).position
            assert position.outcome.winner is Side.SOUTH
            wins += 1
    assert wins >= 3


@pytest.mark.parametrize("variant", [OWARE, *RETIRED], ids=lambda variant: variant.id)
def test_it_sees_repetitions_beyond_its_own_move_as_the_rules_do(variant):
    """With two seeds left, the rules' own minimax is within reach."""

    def value(position, side):
        if position.turn is None:
            return lead(position, side)
        values = (value(position.play(move).position, side) for move in position.legal_moves())
        return (max if position.turn is side else min)(values)

    dice, repetitions = Random(2), 0
    for _ in range(150):
        positions = [variant.parse(str(scattered(2, dice, (23, 23))))]
        while positions[-1].turn:
            move = dice.choice(list(positions[-1].legal_moves()))
            positions.append(positions[-1].play(move).position)
        if positions[-1].outcome.reason == "repetition":
            position, repetitions = positions[-4], repetitions + 1
            expected = {
                move: value(position.play(move).position, position.turn)
                for move in position.legal_moves()
            }
            assert {move: round(v) for move, v in ENGINE.estimate(position).items()} == expected
    assert repetitions >= 5


def test_it_avoids_a_far_repetition_that_would_throw_a_won_ending_away(monkeypatch):
    monkeypatch.setitem(LEVELS, Level.MASTER, replace(LEVELS[Level.MASTER], nodes=300_000))
    moves = "AaDbEeCcBfDdCeAfEaBbFaAbDdEeBfCcAdBe"
    position = oware_after("2,0,1,1,0,1,18/1,0,0,0,1,0,23 s", moves)
    assert {ENGINE.choose(position, Level.MASTER, Random(n)).move for n in range(12)} == {"D"}
