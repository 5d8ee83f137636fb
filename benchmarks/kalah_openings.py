"""Regenerates opening values: `python -m benchmarks.kalah_openings kalah|classic [--check]`.

Every position after four moves is solved, with the largest endgame table, which takes 1.3 GB in
the cache folder. The earlier positions follow from those. It takes about ten minutes on one core.
Checking solves a sample again with the default table, and changes nothing.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.catalogue import solver_for
from bot.ai.config import SearchConfig
from bot.ai.solvers.kalah.book import Best, Pits, format_entry, pits_of, read_book, values_file
from bot.ai.solvers.solver import Solver
from bot.games.catalogue import find_variant
from bot.games.rows import SIX
from bot.games.sowing.rules import Sowing

MOVES = 4
SAMPLE = 40
HEADING = "# Written by `python -m benchmarks.kalah_openings`. The format is in book.py."


def _solved(solver: Solver, position: Sowing) -> Best:
    search = solver.search(position)
    take = search.best_take()
    return Best(search.lead(take), (search.known_to_reach(take),))


def _valued(solver: Solver, position: Sowing, moves: int, values: dict[Pits, Best]) -> Best:
    """It adds the position to `values`, along with all that follow it within so many moves."""
    pits, mover = pits_of(position), position.turn
    if not moves:
        values[pits] = values.get(pits) or _solved(solver, position)
        return values[pits]
    leads = {}
    for move in position.legal_moves():
        after = position.play(move).position
        later = _valued(solver, after, moves - 1, values).lead * (1 if after.turn is mover else -1)
        leads[SIX.place(SIX.cells[move])] = after.gained_since(position, mover) + later
    lead = max(leads.values())
    values[pits] = Best(lead, tuple(pit for pit in leads if leads[pit] == lead))
    if moves >= MOVES - 2:
        print(f"{len(values):,} positions", file=sys.stderr, flush=True)
    return values[pits]


def write(name: str) -> None:
    variant, values = find_variant(name), {}
    _valued(solver_for(variant), variant.start, MOVES, values)
    lines = [HEADING, *(format_entry(*entry) for entry in sorted(values.items())), ""]
    Path(str(values_file(name))).write_text("\n".join(lines), encoding="utf-8")
    print(f"Wrote {len(values):,} positions")


def check(name: str) -> bool:
    variant, entries, wrong = find_variant(name), read_book(values_file(name)).items(), 0
    for (mine, theirs), best in Random("check").sample(list(entries), SAMPLE):
        search = solver_for(variant).search(replace(variant.start, cells=(*mine, 0, *theirs, 0)))
        take = search.take_for(best.lead)
        wrong += search.can_take(take + 1) or not all(search.reaches(p, take) for p in best.pits)
    print(f"Of {SAMPLE} entries, {wrong} are wrong.")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=("kalah", "classic"))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    seeds = endgames.DEFAULT_SEEDS if arguments.check else endgames.LARGEST
    config = SearchConfig(load_settings().mancala_cache_dir, seeds)
    config.apply()
    config.prepare_table(arguments.name)
    if arguments.check:
        return 0 if check(arguments.name) else 1
    write(arguments.name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
