"""Regenerates or checks a book: `python -m benchmarks.kalah_book kalah|classic [--check]`.

A position is measured by the nodes that find a best move, with the default table and an empty hash
table. Looking for an equally good move adds at most `VARIETY_NODES` for each of the other moves.

The walk starts with Perfect as South and as North, and from each position already in the book. It
follows every move of the opponent's, and every move of the best value for Perfect. A line ends
where Perfect has a choice that takes under `--safe-nodes`. Costs tend to fall as seeds leave the
board, but need not, so what lies beyond is sampled, not proved: seeded games go on from random ends
of lines, the opponent moving at random, until `SAFE_SEEDS` or fewer are in pits.

Writing puts every position over `BOOK_NODES` in the book, and walks on from any that sampling
finds. What a longer run (fewer safe nodes, more games) has added is therefore kept by later ones.
Checking changes nothing and samples other games. It fails on a wrong entry, or on a position out
of the book that could exceed the budget. Both keep their measurements in a journal in the cache
folder, so that a run that was stopped goes on where it was. `--fresh` measures everything again.
"""

import argparse
import json
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.compile_cache import use_cache
from bot.ai.solvers.kalah.book import (
    Best,
    Book,
    Pits,
    book_file,
    format_entry,
    parse_entry,
    pits_of,
    read_book,
)
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.catalogue import find_variant
from bot.games.rows import SIX, RowPosition
from bot.games.sides import Side

BOOK_NODES = 2_000_000
SAFE_NODES = 1_000_000
SAFE_SEEDS = 30
GAMES = 1_000

HEADING = "# Written by `python -m benchmarks.kalah_book`. The format is in book.py."
REFERENCE_POSITION = "6,5,4,4,0,0,3/6,0,6,5,1,6,2 s"
"""Its cost names the journal, so that a search that has changed starts a new one."""


@dataclass(frozen=True, slots=True)
class Measure:
    best: Best
    nodes: int
    seconds: float


class CostCache:
    """Measures each position once, and keeps the result in the journal."""

    def __init__(self, cache_dir: Path, name: str, *, fresh: bool) -> None:
        use_cache(cache_dir)
        from bot.ai.solvers.kalah.solver import (  # noqa: PLC0415
            VARIETY_NODES,
            KalahSolver,
        )

        endgames.prepare(cache_dir, endgames.DEFAULT_SEEDS, name)
        self._solver = KalahSolver(cache_dir, endgames.DEFAULT_SEEDS, name)
        self.name, self.start = name, find_variant(name).start
        self._variety = VARIETY_NODES
        reference = self._measure(self.start.parse(REFERENCE_POSITION))
        self._journal = cache_dir / f"{name}-book-{reference.nodes}.jsonl"
        if fresh:
            self._journal.unlink(missing_ok=True)
        self._journal.touch()
        self._known = dict(self._read_journal())
        self.met: dict[Pits, Measure] = {}

    def measure(self, position: RowPosition) -> Measure:
        pits = pits_of(position)
        if pits not in self._known:
            self._known[pits] = new = self._measure(position)
            line = json.dumps([format_entry(pits, new.best), new.nodes, new.seconds])
            with self._journal.open("a", encoding="utf-8") as file:
                # The break comes first, so that it closes a line that was cut short.
                file.write(f"\n{line}")
        self.met[pits] = self._known[pits]
        return self.met[pits]

    def ceiling(self, pits: Pits) -> int:
        """The most nodes that a move could cost there without the book, whatever the seed."""
        return self.met[pits].nodes + self._variety * (sum(map(bool, pits[0])) - 1)

    def _measure(self, position: RowPosition) -> Measure:
        self._solver.forget()
        search = self._solver.search(position)
        started = time.process_time()
        take = search.best_take()
        search.known_to_reach(take)
        nodes, seconds = search.nodes, time.process_time() - started
        pits = tuple(pit for pit in search.legal if search.reaches(pit, take))
        return Measure(Best(search.lead(take), pits), nodes, seconds)

    def _read_journal(self) -> Iterator[tuple[Pits, Measure]]:
        for line in self._journal.read_text(encoding="utf-8").splitlines():
            with suppress(json.JSONDecodeError):
                entry, nodes, seconds = json.loads(line)
                pits, best = parse_entry(entry)
                yield pits, Measure(best, nodes, seconds)


@dataclass(frozen=True, slots=True)
class Line:
    position: RowPosition
    perfect: Side

    @property
    def is_a_choice(self) -> bool:
        """Whether Perfect has to search or look in the book."""
        return self.position.turn is self.perfect and self.position.count_moves() > 1

    @property
    def seeds(self) -> int:
        return sum(map(sum, pits_of(self.position))) if self.position.turn else 0

    def continuations(self, costs: CostCache) -> list["Line"]:
        moves = list(self.position.legal_moves())
        if self.is_a_choice:
            moves = [
                SIX.names[SIX.pits[self.perfect][p]] for p in costs.measure(self.position).best.pits
            ]
        after = (self.position.play(move).position for move in moves)
        return [Line(game, self.perfect) for game in after if isinstance(game, RowPosition)]


def openings(start: RowPosition, book: Book) -> list[Line]:
    booked = (replace(start, cells=(*mine, 0, *theirs, 0)) for mine, theirs in book)
    return [Line(start, Side.NORTH), *(Line(p, Side.SOUTH) for p in (start, *booked))]


def walk(costs: CostCache, starts: Iterable[Line], safe_nodes: int) -> list[Line]:
    """Measure all that follows from `starts`, and give the ends of the lines."""
    queue, seen, ends = deque(starts), set(), []
    while queue:
        line = queue.popleft()
        if line.position.turn is None:
            continue
        key = (pits_of(line.position), line.position.turn is line.perfect)
        if key in seen:
            continue
        seen.add(key)
        if line.is_a_choice and costs.measure(line.position).nodes < safe_nodes:
            ends.append(line)
        else:
            queue.extend(line.continuations(costs))
        if len(seen) % 500 == 0:
            print(f"Walked {len(seen):,} positions; {len(queue):,} wait", file=sys.stderr)
    return ends


def sample(costs: CostCache, ends: list[Line], games: int, dice: Random) -> list[Line]:
    """Play on from `ends`, and give the positions met that belong in the book."""
    costly = []
    for _ in range(games):
        line = dice.choice(ends)
        while line.seeds > SAFE_SEEDS:
            if line.is_a_choice and costs.measure(line.position).nodes > BOOK_NODES:
                costly.append(line)
            line = dice.choice(line.continuations(costs))
    return costly


def write(costs: CostCache, book: Book, safe_nodes: int, games: int) -> None:
    ends = walk(costs, openings(costs.start, book), safe_nodes)
    walk(costs, sample(costs, ends, games, Random("write")), safe_nodes)
    entries = [
        format_entry(pits, measure.best)
        for pits, measure in sorted(costs.met.items())
        if measure.nodes > BOOK_NODES
    ]
    Path(str(book_file(costs.name))).write_text(
        "\n".join([HEADING, *entries, ""]), encoding="utf-8"
    )
    print(f"Wrote {len(entries):,} of the {len(costs.met):,} positions met")
    print(f"Finding their best moves took {sum(m.seconds for m in costs.met.values()):.0f} CPU s")


def check(costs: CostCache, book: Book, safe_nodes: int, games: int) -> bool:
    ends = walk(costs, openings(costs.start, book), safe_nodes)
    walked = set(costs.met)
    sample(costs, ends, games, Random("check"))
    print(f"Book: {len(book):,} positions. The walk ends {len(ends):,} lines.")
    _report("Walk", costs, walked - book.keys())
    _report(f"{games:,} sampled games", costs, costs.met.keys() - walked - book.keys())
    faults = {
        pits: measure
        for pits, measure in costs.met.items()
        if (book[pits] != measure.best if pits in book else costs.ceiling(pits) > NODE_BUDGET)
    }
    for pits, measure in faults.items():
        print(f"Wrong or missing ({measure.nodes:,} nodes): {format_entry(pits, measure.best)}")
    return not faults


def _report(title: str, costs: CostCache, positions: set[Pits]) -> None:
    measures = [costs.met[pits] for pits in positions]
    print(
        f"{title}: {len(positions):,} positions out of the book."
        f" Worst: {max((m.nodes for m in measures), default=0):,} nodes"
        f" and {max((m.seconds for m in measures), default=0):.2f} CPU s to find a best move;"
        f" at most {max(map(costs.ceiling, positions), default=0):,} nodes with variety."
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Regenerate or check an opening book.")
    parser.add_argument("name", choices=("kalah", "classic"))
    parser.add_argument("--check", action="store_true", help="leave the book as it is")
    parser.add_argument("--fresh", action="store_true", help="discard the journal first")
    parser.add_argument("--games", type=int, default=GAMES, help="how many games to sample")
    parser.add_argument("--safe-nodes", type=int, default=SAFE_NODES, help="where a line ends")
    options = parser.parse_args()
    costs = CostCache(load_settings().mancala_cache_dir, options.name, fresh=options.fresh)
    book = read_book(book_file(options.name))
    if options.check:
        return 0 if check(costs, book, options.safe_nodes, options.games) else 1
    write(costs, book, options.safe_nodes, options.games)
    return 0


if __name__ == "__main__":
    sys.exit(main())
