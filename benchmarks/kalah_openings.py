"""Regenerates Kalah's opening values: `python -m benchmarks.kalah_openings [--check]`.

Every position after four moves is solved, with the largest endgame table, which takes 1.3 GB in
the cache folder. The earlier positions follow from those. It takes about ten minutes on one core.
Checking solves a sample again with the default table, and changes nothing.
"""

import argparse
import sys
from pathlib import Path
from random import Random

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.catalogue import solver_for
from bot.ai.config import SearchConfig
from bot.ai.solvers.kalah.book import VALUES_FILE, Best, Pits, format_entry, pits_of, read_book
from bot.games import kalah
from bot.games.kalah import Kalah
from bot.games.rows import CELLS, PITS

MOVES = 4
SAMPLE = 40
HEADING = "# Written by `python -m benchmarks.kalah_openings`. The format is in book.py."


def _solved(position: Kalah) -> Best:
    search = solver_for("kalah").search(position)
    take = search.best_take()
    return Best(search.lead(take), (search.known_to_reach(take),))


def _valued(position: Kalah, moves: int, values: dict[Pits, Best]) -> Best:
    """It adds the position to `values`, along with all that follow it within so many moves."""
    pits, mover = pits_of(position), position.turn
    if not moves:
        values[pits] = values.get(pits) or _solved(position)
        return values[pits]
    leads = {}
    for move in position.legal_moves():
        after = position.play(move).position
        later = _valued(after, moves - 1, values).lead * (1 if after.turn is mover else -1)
        leads[CELLS[move] - PITS[mover].start] = after.score(mover) - position.score(mover) + later
    lead = max(leads.values())
    values[pits] = Best(lead, tuple(pit for pit in leads if leads[pit] == lead))
    if moves >= MOVES - 2:
        print(f"{len(values):,} positions", file=sys.stderr, flush=True)
    return values[pits]


def write() -> None:
    values: dict[Pits, Best] = {}
    _valued(kalah.START, MOVES, values)
    lines = [HEADING, *(format_entry(*entry) for entry in sorted(values.items())), ""]
    Path(str(VALUES_FILE)).write_text("\n".join(lines), encoding="utf-8")
    print(f"Wrote {len(values):,} positions")


def check() -> bool:
    wrong = 0
    for (mine, theirs), best in Random("check").sample(
        list(read_book(VALUES_FILE).items()), SAMPLE
    ):
        search = solver_for("kalah").search(Kalah((*mine, 0, *theirs, 0)))
        take = search.take_for(best.lead)
        wrong += search.can_take(take + 1) or not all(search.reaches(p, take) for p in best.pits)
    print(f"Of {SAMPLE} entries, {wrong} are wrong.")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_check = parser.parse_args().check
    seeds = endgames.DEFAULT_SEEDS if is_check else endgames.LARGEST
    config = SearchConfig(load_settings().mancala_cache_dir, seeds)
    config.apply()
    config.prepare_table("kalah")
    if is_check:
        return 0 if check() else 1
    write()
    return 0


if __name__ == "__main__":
    sys.exit(main())
