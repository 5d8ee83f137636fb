"""The compiled Intermedium board, its routes and its shortlist agree with the rules."""

from dataclasses import replace
from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.engines.intermedium.board import PackedBoard, cells_of
from bot.ai.engines.intermedium.engine import LEVELS, Search
from bot.ai.engines.intermedium.tactics import Tactics
from bot.ai.kernels.intermedium.grid import cell_at
from bot.ai.kernels.intermedium.rules import play
from bot.ai.levels import Level
from bot.games.events import Captured
from bot.games.intermedium.grid import CELLS, RANKS
from bot.games.intermedium.rules import parse
from harness.matches import greedy_move, nth_path, random_move
from tests.bot.ai.intermedium_positions import every_move, pieces_taken, skirmish, wins

seeds = st.integers(0, 2**32)


def packed(name):
    return cell_at(*divmod(CELLS[name], RANKS))[1]


@settings(max_examples=300, deadline=None)
@given(seeds, st.sampled_from([3, 8, 44]))
def test_the_compiled_move_is_the_move_in_the_rules(seed, tallest):
    position = skirmish(seed, tallest)
    played, stacks = position.play(random_move(position, Random(seed))), PackedBoard.of(position)
    path, after = [packed(name) for name in played.move.split("-")], np.empty_like(stacks.board)
    assert play(stacks.board, stacks.side, np.array(path), after) == wins(played)
    assert after.tolist() == PackedBoard.of(played.position).board.tolist()
    assert stacks.notation(path) == played.move


@settings(max_examples=60, deadline=None)
@given(seeds)
def test_wins_and_captures_are_found_exactly_when_they_exist(seed):
    position = skirmish(seed, tallest=6)
    stacks, tactics, moves = PackedBoard.of(position), Tactics(100_000), every_move(position)

    win = tactics.win(stacks)
    assert bool(win) == any(map(wins, moves))
    assert not win or wins(position.play(stacks.notation(win)))

    def taken(played):
        return {packed(name) for captured in played.all_of(Captured) for name in captured.cells}

    hauls = {
        (packed(played.move.split("-")[0]), cell) for played in moves for cell in taken(played)
    }
    for cell in cells_of(stacks.passed().occupied):
        paths = list(tactics.captures(stacks, 1 << cell))
        assert {(path[0], cell) for path in paths} == {haul for haul in hauls if haul[1] == cell}
        assert all(cell in taken(position.play(stacks.notation(path))) for path in paths)


@settings(max_examples=30, deadline=None)
@given(seeds)
def test_a_long_shortlist_has_every_result_of_short_stacks_once(seed):
    position = skirmish(seed, tallest=4)
    stacks, outlook = PackedBoard.of(position), replace(LEVELS[Level.HARD], candidates=400)
    paths = Search(stacks, outlook, Random(seed)).candidates()
    results = {position.play(stacks.notation(path)).position.heights for path in paths}
    assert results == {played.position.heights for played in every_move(position)}


@settings(max_examples=30, deadline=None)
@given(seeds)
def test_the_greedy_opponent_wins_or_takes_the_most_that_it_can(seed):
    position = skirmish(seed)
    played, moves = position.play(greedy_move(position, Random(seed))), every_move(position)
    assert wins(played) == any(map(wins, moves))
    assert wins(played) or pieces_taken(played) == max(map(pieces_taken, moves))


def test_the_random_opponent_numbers_the_paths_as_the_rules_list_them():
    position = parse("a2:2,b9:5,g10:3/a7:2 s")
    numbered = [nth_path(position, number) for number in range(position.count_moves())]
    assert numbered == list(position.legal_moves())
