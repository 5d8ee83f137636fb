"""The compiled board and search agree with the rules."""

from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.ai.engines.kalah import ENGINE, board_of
from bot.ai.engines.rows import PackedSearch, pit_of
from bot.ai.kernels.rows import board as packed
from bot.ai.kernels.rows.search import EXTRA_TURN_DEPTH, INFINITY, TURN_DEPTH
from bot.games.catalogue import DEFAULT as KALAH
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.games.sowing.rules import Rule, Sowing

PACKED_RULES = (0, Rule.CAPTURE_LONE, Rule.EITHER_ROW, Rule.CAPTURE_LONE | Rule.EITHER_ROW)


@st.composite
def positions(draw, most_seeds=72):
    # Few cells give the heaps that lap the board, and the empty pits that capture.
    cells = st.sampled_from(draw(st.lists(st.integers(0, 13), min_size=1, max_size=20)))
    turn = draw(st.sampled_from(Side))
    others = draw(st.integers(0, most_seeds - 1))
    seeds = Counter(draw(st.lists(cells, min_size=others, max_size=others)))
    seeds[draw(st.sampled_from(SIX.pits[turn]))] += 1
    return Sowing(
        tuple(seeds[cell] for cell in range(14)),
        turn,
        rules=KALAH.start.rules | draw(st.sampled_from(PACKED_RULES)),
    )


def row(position, side):
    return packed.pack([position.cells[cell] for cell in (*SIX.pits[side], SIX.store[side])])


@settings(max_examples=500, deadline=None)
@given(positions())
@example(KALAH.parse("13,0,0,0,0,0,0/1,1,1,1,1,2,0 s"))
@example(KALAH.parse("0,0,0,0,0,72,0/0,0,0,0,0,0,0 s"))
@example(KALAH.parse("0,0,0,0,0,1,71/0,0,0,0,0,0,0 s"))
def test_the_compiled_move_is_the_move_in_the_rules(position):
    mover, board = position.turn, board_of(position)
    statuses = {None: packed.OVER, mover: packed.EXTRA_TURN, mover.opponent: packed.TURN_ENDS}
    for move in (SIX.names[pit] for pit in SIX.pits[mover]):
        *rows, status = ENGINE.play(board.mine, board.theirs, pit_of(move), board.rules)
        if move in position.legal_moves():
            after = position.play(move).position
            assert rows == [row(after, mover), row(after, mover.opponent)]
            assert status == statuses[after.turn]
        else:
            assert status == packed.ILLEGAL


def minimax(position, move, depth):
    mover, after = position.turn, position.play(move).position
    if after.turn is None:
        prize = {mover: packed.WIN, None: 0, mover.opponent: -packed.WIN}[after.outcome.winner]
        return prize + packed.SEED * (after.score(mover) - after.score(mover.opponent))
    sign, spent = (1, EXTRA_TURN_DEPTH) if after.turn is mover else (-1, TURN_DEPTH)
    if depth <= spent:
        return sign * ENGINE.evaluate(row(after, after.turn), row(after, after.turn.opponent))
    return sign * max(minimax(after, reply, depth - spent) for reply in after.legal_moves())


@settings(max_examples=100, deadline=None)
@given(positions(most_seeds=6), st.integers(-3, 3))
def test_a_search_to_the_end_agrees_with_plain_minimax(position, seeds):
    search = PackedSearch(ENGINE, position, nodes=100_000)
    floor = seeds * packed.SEED
    for move in position.legal_moves():
        true_value = minimax(position, move, INFINITY)
        # The narrow search leaves bounds in the table, which the full one must not take as values.
        assert max(search.value(move, 100, floor), floor) == max(true_value, floor)
        assert search.value(move, 100) == true_value


@settings(max_examples=50, deadline=None)
@given(positions())
def test_a_short_search_agrees_with_plain_minimax(position):
    for move in position.legal_moves():
        search = PackedSearch(ENGINE, position, nodes=10_000)
        assert search.value(move, turns=2) == minimax(position, move, 2 * TURN_DEPTH)


def test_a_store_that_cannot_be_caught_counts_as_a_win():
    def guess(text):
        board = board_of(KALAH.parse(text))
        return ENGINE.evaluate(board.mine, board.theirs)

    assert guess("1,0,0,0,0,0,25/0,0,0,0,0,2,20 s") > packed.WIN
    assert guess("1,0,0,0,0,0,25/0,0,0,0,0,2,20 n") < -packed.WIN
    assert guess("1,0,0,0,0,0,24/0,0,0,0,0,3,20 s") < packed.WIN / 2
