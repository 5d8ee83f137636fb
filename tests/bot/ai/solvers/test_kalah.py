import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

from bot.ai import endgames
from bot.ai.kernels.kalah import pits as kalah_pits
from bot.ai.kernels.kalah.endgame import build
from bot.ai.kernels.kalah.proof import guess_take
from bot.ai.kernels.rows.board import pack
from bot.ai.kernels.rows.indexing import index_of
from bot.ai.solvers.kalah import solver as solving
from bot.ai.solvers.kalah.book import Best, book_file, pits_of, read_book, values_file
from bot.ai.solvers.kalah.solver import KalahSolver
from bot.games.catalogue import CLASSIC, VARIANTS
from bot.games.sides import Side
from bot.games.sowing.rules import Sowing
from tests.conftest import ROOT
from tests.steps import KALAH

SEEDS = 12
VECTORS = json.loads((ROOT / "tests" / "vectors" / "kalah-values.json").read_text())


def in_pits(position):
    return sum(map(sum, pits_of(position)))


def vectors(fewest, most):
    cases = ((KALAH.parse(vector["position"]), vector["values"]) for vector in VECTORS)
    found = [case for case in cases if fewest <= in_pits(case[0]) <= most]
    assert found
    return found


def south_to_move(mine, theirs):
    return Sowing((*mine, 0, *theirs, 0))


def scattered(places):
    seeds = Counter(places)
    return tuple(tuple(seeds[row + pit] for pit in range(6)) for row in (0, 6))


@cache
def minimax(mine, theirs):
    """The mover's lead from the seeds in pits, by the rules alone."""
    position = south_to_move(mine, theirs)
    leads = []
    for move in position.legal_moves():
        after = position.play(move).position
        lead = after.score(Side.SOUTH) - after.score(Side.NORTH)
        if after.turn:
            lead += minimax(*pits_of(after)) * (1 if after.turn is Side.SOUTH else -1)
        leads.append(lead)
    return max(leads, default=-sum(theirs))


def cost(solver, position):
    solver.forget()
    return solver.choose(position, Random(0)).nodes


def after(moves):
    position = KALAH.start
    for move in moves.split():
        position = position.play(move).position
    return position


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    endgames.prepare(folder, SEEDS, "kalah")
    return folder


@pytest.fixture
def solver(tables):
    return KalahSolver(tables, SEEDS)


def test_the_table_numbers_every_small_position_once_and_agrees_with_minimax():
    table, indexes = build(5), []
    for seeds in range(6):
        for places in combinations_with_replacement(range(12), seeds):
            pits = scattered(places)
            indexes.append(index_of(*map(pack, pits)))
            assert 2 * int(table[indexes[-1]]) - seeds == minimax(*pits), pits
    assert sorted(indexes) == list(range(len(table)))


def test_larger_tables_agree_with_searching(tmp_path, solver):
    searcher, dice = KalahSolver(tmp_path, endgames.SMALLEST), Random(1)
    for _ in range(300):
        position = south_to_move(*scattered(dice.choices(range(12), k=SEEDS)))
        assert solver.search(position).best_take() == searcher.search(position).best_take()


@pytest.mark.parametrize("pit", range(6))
def test_the_packed_move_follows_the_rules_for_any_handful(pit):
    for seeds in range(1, 41):
        mine, theirs = [0, 1, 0, 0, 1, 0], [1, 2, 0, 1, 1, 1]
        mine[pit] = seeds
        position = south_to_move(mine, theirs).play("ABCDEF"[pit]).position
        rows = map(pack, pits_of(position))
        expected = (*rows, position.score(Side.SOUTH), position.turn is Side.SOUTH)
        assert kalah_pits.play(pack(mine), pack(theirs), pit) == expected


def test_a_sample_of_the_vectors_is_reproduced_in_plain_integers(solver):
    for position, values in vectors(0, 26):
        assert json.dumps(solver.values(position)) == json.dumps(values), position


@pytest.mark.parametrize("seeds", [endgames.SMALLEST, 11, 15])
def test_values_are_the_same_with_any_table(tmp_path, seeds):
    endgames.prepare(tmp_path, seeds, "kalah")
    solver = KalahSolver(tmp_path, seeds)
    for position, values in vectors(9, 20):
        assert solver.values(position) == values, position


def test_the_networks_guess_is_closer_than_half_the_seeds(solver):
    misses = Counter()
    for position, _ in vectors(20, 26):
        search = solver.search(position)
        misses["network"] += abs(guess_take(*map(pack, pits_of(position))) - search.best_take())
        misses["half"] += abs(search.seeds / 2 - search.best_take())
    assert misses["network"] < misses["half"] / 2


@pytest.mark.parametrize("is_known", [False, True])
def test_the_best_values_hold_a_best_move_and_the_one_asked_for(solver, is_known):
    for position, values in vectors(14, 22):
        for move, value in values.items():
            solver.forget()
            found = solver.best_values(position, None, {move: value if is_known else None})
            assert found.items() <= values.items()
            assert (found[move], max(found.values())) == (value, max(values.values()))


def test_the_best_values_keep_to_their_budget(solver):
    position, _ = vectors(23, 26)[0]
    for nodes in (0, 1, 30):
        solver.forget()
        began = solver.nodes
        assert solver.best_values(position, nodes, {}) is None
        assert solver.nodes - began == nodes


def test_every_move_of_the_first_four_is_valued_without_searching(solver):
    positions = [KALAH.start]
    for _ in range(4):
        assert all(solver.values(position, nodes=0) for position in positions)
        positions = [p.play(move).position for p in positions for move in p.legal_moves()]
    assert solver.values(KALAH.start, nodes=0) == {
        "A": -14,
        "B": -10,
        "C": 8,
        "D": -2,
        "E": -8,
        "F": 4,
    }


@pytest.mark.parametrize("name", ["kalah", "classic"])
def test_the_opening_values_agree_with_the_book(name):
    book, values = read_book(book_file(name)), read_book(values_file(name))
    shared = book.keys() & values.keys()
    assert len(shared) > 20
    for pits in shared:
        assert values[pits].lead == book[pits].lead
        assert set(values[pits].pits) <= set(book[pits].pits)


def test_either_side_plays_each_of_its_best_moves_and_no_other(solver):
    cases = vectors(10, 20)
    assert {position.turn for position, _ in cases} == set(Side)
    for position, values in cases:
        best = {move for move, value in values.items() if value == max(values.values())}
        assert {solver.choose(position, Random(seed)).move for seed in range(40)} == best


def test_the_move_is_still_best_when_variety_is_too_dear(solver, monkeypatch):
    monkeypatch.setattr(solving, "VARIETY_NODES", 0)
    for position, values in vectors(14, 24):
        assert values[solver.choose(position, Random(0)).move] == max(values.values())


def test_a_best_move_is_found_even_if_its_proof_was_forgotten(solver):
    position, values = vectors(20, 24)[0]
    search = solver.search(position)
    take = search.best_take()
    solver.forget()
    move = position.read(str(search.known_to_reach(take) + 1))
    assert values[move] == max(values.values())


def test_running_out_of_nodes_gives_none_and_poisons_nothing(solver):
    for position, values in vectors(23, 26)[:4]:
        solver.forget()
        assert solver.values(position, nodes=0) is None
        assert solver.values(position, nodes=20) is None
        nodes = 21
        while (found := solver.values(position, nodes)) is None:
            nodes += nodes // 3
        assert found == values


def test_what_was_learnt_is_kept_even_as_it_ages(solver, monkeypatch):
    monkeypatch.setattr(solving, "ENTRIES", 0)
    position, values = vectors(20, 24)[0]
    solver.values(position)
    assert solver.values(position, nodes=0) == values


def test_it_plays_on_while_the_table_comes_is_damaged_and_comes_again(tmp_path, monkeypatch):
    monkeypatch.setitem(
        endgames.TABLES, "kalah", replace(endgames.TABLES["kalah"], stand_in_seeds=6)
    )
    position, values = next(case for case in vectors(16, 20) if len(case[1]) > 2)
    solver = KalahSolver(tmp_path, SEEDS)
    without_table = cost(solver, position)
    assert solver.values(position) == values

    endgames.prepare(tmp_path, SEEDS, "kalah")
    with_table = cost(solver, position)
    assert 0 < with_table < without_table

    endgames.table_path(tmp_path, SEEDS, "kalah").write_bytes(bytes(1000))
    assert cost(solver, position) == without_table
    assert solver.values(position) == values

    endgames.prepare(tmp_path, SEEDS, "kalah")
    assert cost(solver, position) == with_table


@pytest.mark.parametrize(
    "position",
    [VARIANTS["kalah:empty-capture"].start, CLASSIC.start, south_to_move([5] * 6, [5] * 6)],
)
def test_other_variants_are_refused(solver, position):
    with pytest.raises(ValueError, match="rules are not"):
        solver.values(position)


def test_book_moves_are_legal():
    for (mine, theirs), best in read_book(book_file("kalah")).items():
        seeds = sum(mine + theirs)
        assert len(mine) == len(theirs) == 6
        assert abs(best.lead) <= seeds <= 48
        assert (seeds + best.lead) % 2 == 0
        assert best.pits
        assert all(pit in range(6) and mine[pit] for pit in best.pits)


def test_the_book_agrees_with_the_known_openings():
    book = read_book(book_file("kalah"))
    assert book[pits_of(KALAH.start)] == Best(8, (2,))
    for move, value in {"A": -14, "B": -10, "C": 8, "D": -2}.items():
        position = after(move)
        lead = book[pits_of(position)].lead * (1 if position.turn is Side.SOUTH else -1)
        assert position.score(Side.SOUTH) + lead == value


def test_the_book_answers_for_either_side_without_searching(solver):
    for moves, best in {"": {"C"}, "C": {"F"}, "A": {"c"}}.items():
        choices = {solver.choose(after(moves), Random(seed)) for seed in range(20)}
        assert {(choice.move, choice.nodes) for choice in choices} == {(move, 0) for move in best}
    assert solver.choose(replace(KALAH.start, turn=Side.NORTH), Random(0)).move == "c"


def test_play_varies_among_the_moves_of_a_book_entry(solver):
    pits, best = next(
        entry for entry in read_book(book_file("kalah")).items() if len(entry[1].pits) > 1
    )
    moves = {solver.choose(south_to_move(*pits), Random(seed)).move for seed in range(20)}
    assert moves == {"ABCDEF"[pit] for pit in best.pits}


def test_two_starts_in_a_row(cache_dir, tables):
    position, values = vectors(20, 24)[0]
    script = f"""
import pathlib, sys
from bot.ai.compile_cache import use_cache
use_cache(pathlib.Path(sys.argv[1]))
from bot.ai.solvers.kalah.solver import KalahSolver
from bot.games.catalogue import DEFAULT
parse = DEFAULT.parse
solver = KalahSolver(pathlib.Path(sys.argv[2]), {SEEDS})
assert solver.values(parse("{position}")) == {values}
"""
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script, cache_dir, tables], cwd=ROOT, check=True)
