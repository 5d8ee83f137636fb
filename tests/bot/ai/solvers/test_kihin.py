"""The Kihin solver is exact, keeps to its budgets, and makes a lost game hard to win."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

from bot.ai.engines.kihin import board_of
from bot.ai.engines.rows import pit_of
from bot.ai.kernels.kihin.move_tables import moved
from bot.ai.kernels.kihin.transposition import UNKNOWN, new_table, recall, remember
from bot.ai.solvers.kihin import solver as solving
from bot.ai.solvers.kihin.book import HORIZON, Entry, format_book, load_book, parse_book
from bot.ai.solvers.kihin.solver import KihinSolver
from bot.games.kihin import START, VARIANTS, Kihin, parse
from bot.games.outcome import LAST_MOVE
from bot.games.rows import SIX
from bot.games.sides import Side

(KIHIN,) = VARIANTS
VECTORS = json.loads((Path(__file__).parents[3] / "vectors" / "kihin-values.json").read_text())
QUICK_VECTORS = [vector for vector in VECTORS if len(vector["moves"].split()) >= 8]
OPENING_TABLE = {"A": "cdef", "B": "bcdef", "C": "def", "D": "cdef", "E": "f", "F": "ef"}


def small_solver():
    return KihinSolver(megabytes=1, book={})


def scattered(seed, stones, heap=0):
    """A position with `stones` in its cups, `heap` of them in one, and any stores short of 25."""
    dice = Random(seed)
    turn = dice.choice(list(Side))
    gap = dice.choice(SIX.pits[turn])
    cups = [pit for side in Side for pit in SIX.pits[side] if pit != gap]
    cells = [0] * 14
    cells[dice.choice(cups)] += heap
    for pit in (dice.choice(SIX.pits[turn.opponent]), *dice.choices(cups, k=stones - heap - 1)):
        cells[pit] += 1
    banked = 49 - stones
    cells[SIX.store[turn]] = dice.randint(max(banked - 24, 0), min(banked, 24))
    cells[SIX.store[turn.opponent]] = banked - cells[SIX.store[turn]]
    return Kihin(tuple(cells), turn, gap=gap)


@cache
def minimax(position, move):
    after = position.play(move).position
    if after.outcome:
        return 1 if after.outcome.winner is position.turn else -1
    return -1 if any(minimax(after, reply) > 0 for reply in after.legal_moves()) else 1


def true_values(position):
    return {move: minimax(position, move) for move in position.legal_moves()}


def recorded_values(vector):
    return {move: 1 if result == "win" else -1 for move, result in vector["values"].items()}


def rows(position):
    board = board_of(position)
    return board.mine, board.theirs


ENDINGS = [scattered(seed, stones=2 + seed % 8) for seed in range(240)]


def test_the_looked_up_move_is_the_move_in_the_rules():
    for seed in range(300):
        position = scattered(seed, stones=30, heap=seed % 29)
        for move in position.legal_moves():
            after = position.play(move).position
            if not after.outcome:
                assert moved(*rows(position), pit_of(move))[::-1] == rows(after)


def test_values_agree_with_plain_minimax():
    solver = small_solver()
    for position in ENDINGS:
        assert solver.values(position) == true_values(position), str(position)


def test_what_is_proved_for_one_score_is_not_misread_for_another():
    solver = small_solver()
    for position in ENDINGS[:80]:
        banked = position.score(Side.SOUTH) + position.score(Side.NORTH)
        for south in range(banked - 24, 25):
            cells = (*position.cells[:6], south, *position.cells[7:13], banked - south)
            rescored = replace(position, cells=cells)
            assert solver.values(rescored) == true_values(rescored), str(rescored)


def test_the_move_cap_counts_and_is_kept_apart_from_other_proofs():
    solver, changed = small_solver(), 0
    for position in ENDINGS[:120]:
        for moves_left in (LAST_MOVE, 4, 1, 2, 3, 5, LAST_MOVE):
            late = replace(position, moves_made=LAST_MOVE - moves_left)
            assert solver.values(late) == true_values(late), (str(late), moves_left)
            changed += true_values(late) != true_values(position)
    assert changed


def test_a_cup_too_full_for_the_key_is_not_mistaken_for_another_board():
    # Sixteen in South's A would spill into the nibble of North's a.
    heaped = rows(parse("16,0,-,0,0,0,16/0,1,0,0,0,0,16 s"))
    alike = rows(parse("0,0,-,0,0,0,24/1,1,0,0,0,0,23 s"))
    table = new_table(1)
    remember(table, *heaped, 3)
    assert recall(table, *alike, LAST_MOVE) == UNKNOWN
    remember(table, *alike, 3)
    assert recall(table, *alike, LAST_MOVE) == 3
    assert recall(table, *heaped, LAST_MOVE) == UNKNOWN


@pytest.mark.parametrize("vector", QUICK_VECTORS[::3], ids=lambda vector: vector["moves"])
def test_values_match_the_vectors(vector):
    assert KihinSolver().values(KIHIN.after(vector["moves"].split())) == recorded_values(vector)


def test_a_spent_budget_gives_none_and_poisons_nothing():
    refusals = 0
    for vector in QUICK_VECTORS[:9]:
        solver, position, budget = small_solver(), parse(vector["position"]), 0
        while True:
            before = solver.nodes
            values = solver.values(position, budget)
            assert solver.nodes - before <= budget
            if values is not None:
                break
            refusals, budget = refusals + 1, budget * 5 // 4 + 1
        assert values == recorded_values(vector)
    assert refusals > 100


def test_a_won_position_gets_a_winning_move_and_not_always_the_same():
    position = parse("1,1,0,3,-,1,14/0,4,0,3,2,9,11 s")
    solver = small_solver()
    assert {solver.choose(position, Random(seed)).move for seed in range(30)} == set("bdf")
    for seed, ending in enumerate(ENDINGS):
        values = true_values(ending)
        assert values[solver.choose(ending, Random(seed)).move] == max(values.values())


def test_past_the_budget_it_still_wins_and_spends_nothing_on_variety(monkeypatch):
    monkeypatch.setattr(solving, "NODE_BUDGET", 1)
    position = parse("1,-,1,0,2,8,12/0,3,1,1,6,1,13 s")
    plain = small_solver()
    plain.winning_move(position)
    for seed in range(5):
        choice = small_solver().choose(position, Random(seed))
        assert (choice.move, choice.nodes) == ("e", plain.nodes)


def share_of_winning_replies(position, move):
    replies = true_values(position.play(move).position)
    return Fraction(list(replies.values()).count(1), len(replies)) if replies else 2


def test_a_lost_position_gets_the_move_with_the_fewest_right_answers():
    solver, mattered = small_solver(), 0
    for seed, position in enumerate(ENDINGS):
        if 1 not in true_values(position).values():
            shares = {m: share_of_winning_replies(position, m) for m in position.legal_moves()}
            assert shares[solver.choose(position, Random(seed)).move] == min(shares.values())
            mattered += len(set(shares.values())) > 1
    assert mattered >= 10


def test_resisting_keeps_to_the_budget(monkeypatch):
    position = KIHIN.after(["C", "b", "F", "c", "B", "b", "C", "a"])
    plain = small_solver()
    assert plain.winning_move(position) is None
    budget = plain.nodes + 50
    assert small_solver().choose(position, Random(0)).nodes > budget
    monkeypatch.setattr(solving, "NODE_BUDGET", budget)
    assert small_solver().choose(position, Random(0)).nodes <= budget


def test_the_choice_of_gap_is_searched_when_there_is_no_book():
    solver = small_solver()
    assert solver.values(START, nodes=1_000) is None
    assert solver.nodes == 1_000
    assert solver.verdict(START, "C") < 0


def test_a_position_with_the_wrong_number_of_stones_is_refused():
    with pytest.raises(ValueError, match="49 stones"):
        small_solver().values(parse("99,5,-,5,5,5,0/4,4,4,4,4,4,0 s"))


def test_the_book_gives_the_opening_table_without_a_search():
    solver = KihinSolver()
    assert solver.values(START, nodes=0) == dict.fromkeys("ABCDEF", -1)
    assert solver.choose(START, Random(0)).move == "E"
    for gap, winners in OPENING_TABLE.items():
        values = solver.values(KIHIN.after([gap]), nodes=0)
        assert values == {move: 1 if move in winners else -1 for move in "abcdef"}


def test_book_entries_are_legal_and_agree_with_each_other():
    book, links = load_book(), 0
    assert parse_book(format_book(book)) == book
    for text, entry in book.items():
        position = parse(text)
        assert entry.moves
        assert set(entry.moves) <= set(position.legal_moves())
        for move in position.legal_moves():
            if reply := book.get(str(position.play(move).position)):
                assert reply.wins != (entry.wins and move in entry.moves)
                links += 1
    assert links >= 42


def test_the_book_is_not_trusted_near_the_move_cap():
    position = parse("1,-,1,0,2,8,12/0,3,1,1,6,1,13 s")
    solver = KihinSolver(megabytes=1, book={str(position): Entry(wins=True, moves=("b",))})
    assert solver.choose(position, Random(0)).move == "b"
    assert solver.choose(replace(position, moves_made=HORIZON + 1), Random(0)).move == "e"


SECOND_START = """
import pathlib, sys
from bot.ai.compile_cache import use_cache
use_cache(pathlib.Path(sys.argv[1]))
from bot.ai.kernels.kihin.proof import prove
from bot.ai.solvers.kihin.solver import KihinSolver
from bot.games.kihin import parse
print(KihinSolver().winning_move(parse(sys.argv[2])), bool(prove.stats.cache_hits))
"""


def test_a_second_start_loads_the_compiled_search(cache_dir):
    command = [sys.executable, "-c", SECOND_START, cache_dir, "1,-,1,0,2,8,12/0,3,1,1,6,1,13 s"]
    assert subprocess.check_output(command, text=True).split() == ["e", "True"]
