"""The compiled Oware and Avalanche agree with the rules."""

from collections import Counter
from functools import partial

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bot.ai.engines.rows import packed_rows, pit_of
from bot.ai.kernels import avalanche as avalanche_kernels
from bot.ai.kernels.oware import rules as oware_kernels
from bot.ai.kernels.rows import board as packed
from bot.games import oware
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.games.sowing.rules import Sowing
from tests.steps import AVALANCHE

SEEDS = 48


@st.composite
def positions(draw, game):
    # Few pits give the heaps that lap the board, and the bare rows that must be fed.
    pits = st.sampled_from([*SIX.pits[Side.SOUTH], *SIX.pits[Side.NORTH]])
    used = st.sampled_from(draw(st.lists(pits, min_size=1, max_size=20)))
    stores = {store: draw(st.integers(0, SEEDS // 2)) for store in SIX.store.values()}
    left = SEEDS - sum(stores.values())
    seeds = Counter(draw(st.lists(used, min_size=left, max_size=left))) + Counter(stores)
    position = game(tuple(seeds[cell] for cell in range(14)), draw(st.sampled_from(Side)))
    assume(position.count_moves())
    return position


def row(position, side):
    return packed.pack([position.cells[cell] for cell in (*SIX.pits[side], SIX.store[side])])


def assert_agrees(play, position):
    mover = position.turn
    statuses = {None: packed.OVER, mover: packed.EXTRA_TURN, mover.opponent: packed.TURN_ENDS}
    for move in (SIX.names[pit] for pit in SIX.pits[mover]):
        *rows, status = play(*packed_rows(position), pit_of(move), 0)
        if move in position.legal_moves():
            after = position.play(move).position
            assert rows == [row(after, mover), row(after, mover.opponent)]
            assert status == statuses[after.turn]
        else:
            assert status == packed.ILLEGAL


@settings(max_examples=300, deadline=None)
@given(positions(oware.Oware))
@example(oware.parse("11,12,22,0,0,0,0/1,1,1,0,0,0,0 s"))  # whole laps
@example(oware.parse("0,0,0,0,0,48,0/0,0,0,0,0,0,0 s"))
@example(oware.parse("1,0,0,0,0,5,15/1,4,1,2,1,3,15 s"))  # a run of captures, broken
@example(oware.parse("1,0,0,0,0,2,21/1,2,0,0,0,0,21 s"))  # everything would be taken
@example(oware.parse("1,0,0,0,1,1,22/0,0,0,0,0,0,23 s"))  # only F feeds
@example(oware.parse("0,0,0,0,0,1,22/0,0,1,0,0,0,24 s"))  # North cannot feed
@example(oware.parse("0,0,0,0,0,1,23/1,0,0,0,0,3,20 s"))  # a majority, with no sweep
def test_the_compiled_oware_move_is_the_move_in_the_rules(position):
    assert_agrees(oware_kernels.play, position)


@settings(max_examples=300, deadline=None)
@given(positions(partial(Sowing, rules=AVALANCHE.start.rules)))
@example(AVALANCHE.parse("13,0,0,0,0,26,0/1,1,1,1,1,4,0 s"))
@example(AVALANCHE.parse("0,0,0,0,0,1,23/1,0,0,0,0,0,23 s"))  # no extra turn with an empty row
@example(AVALANCHE.parse("1,0,0,0,0,2,22/0,0,0,0,0,1,22 n"))
def test_the_compiled_avalanche_move_is_the_move_in_the_rules(position):
    assert_agrees(avalanche_kernels.play, position)


def test_an_avalanche_store_that_cannot_be_caught_counts_as_a_win():
    def guess(text):
        return avalanche_kernels.evaluate(*packed_rows(AVALANCHE.parse(text)))

    assert guess("1,0,0,0,0,0,25/0,0,0,0,0,2,20 s") > packed.WIN
    assert guess("1,0,0,0,0,0,25/0,0,0,0,0,2,20 n") < -packed.WIN
    assert guess("1,0,0,0,0,0,24/0,0,0,0,0,3,20 s") < packed.WIN / 2
