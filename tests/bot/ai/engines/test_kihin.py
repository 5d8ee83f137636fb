"""The compiled Kihin board agrees with the rules, and each level plays it."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.ai.engines.kihin import ENGINE, LEVELS, board_of
from bot.ai.engines.rows import pit_of
from bot.ai.kernels.rows import board as packed
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import VARIANTS
from bot.games.kihin import START, Kihin, parse
from bot.games.position import Line
from bot.games.rows import SIX
from bot.games.sides import Side
from harness.matches import TARGETS, Baseline, match

KIHIN = VARIANTS["kihin"]


@pytest.fixture(autouse=True)
def hurried_hard(monkeypatch):
    monkeypatch.setitem(LEVELS, Level.HARD, replace(LEVELS[Level.HARD], nodes=10_000))


@st.composite
def positions(draw):
    turn = draw(st.sampled_from(Side))
    gap = draw(st.sampled_from(SIX.pits[turn]))
    stones = Counter({store: draw(st.integers(0, 24)) for store in SIX.store.values()})
    stones[draw(st.sampled_from(SIX.pits[turn.opponent]))] += 1
    # Few cups give the heaps that lap the board, and the empty rows that end the game.
    cups = [pit for side in Side for pit in SIX.pits[side] if pit != gap]
    used = st.sampled_from(draw(st.lists(st.sampled_from(cups), min_size=1, max_size=12)))
    left = 49 - stones.total()
    stones.update(draw(st.lists(used, min_size=left, max_size=left)))
    return Kihin(tuple(stones[cell] for cell in range(14)), turn, gap=gap)


@settings(max_examples=300, deadline=None)
@given(positions())
@example(START)
@example(parse("-,0,0,0,0,0,0/49,0,0,0,0,0,0 s"))
@example(parse("0,0,0,0,0,-,23/1,0,0,0,0,2,23 s"))
def test_the_compiled_move_is_the_move_in_the_rules(position):
    mover, board = position.turn, board_of(position)
    for move in (SIX.names[pit] for pit in SIX.pits[mover.opponent]):
        mine, theirs, status = ENGINE.play(board.mine, board.theirs, pit_of(move), board.rules)
        if move not in position.legal_moves():
            assert status == packed.ILLEGAL
        elif (after := position.play(move).position).turn:
            assert (theirs, mine) == (board_of(after).mine, board_of(after).theirs)
            assert status == packed.TURN_ENDS
        else:
            stores = [packed.count(row, packed.STORE) for row in (mine, theirs)]
            assert stores == [after.score(mover), after.score(mover.opponent)]
            assert status == packed.OVER


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_north_does_not_always_choose_the_same_gap(level):
    gaps = {choose_move(Line.of(KIHIN), level, seed) for seed in range(20)}
    assert len(gaps) > 1
    assert gaps <= set("ABCDEF")


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_the_same_gap_and_replies_do_not_always_get_the_same_game(level):
    def game(seed):
        moves = ["E"]
        while (position := KIHIN.after(moves)).turn:
            person = position.turn is Side.NORTH
            moves.append(
                next(position.legal_moves())
                if person
                else choose_move(Line.of(KIHIN, moves), level, seed)
            )
        return tuple(moves)

    assert len({game(seed) for seed in range(6)}) > 1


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
    assert least <= match(KIHIN, level, below, games).score <= most
