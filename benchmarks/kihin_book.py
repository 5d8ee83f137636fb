"""Regenerates Kihin's book, or checks it: `python -m benchmarks.kihin_book [--check]`."""

import argparse
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.settings import load_settings
from bot.ai.compile_cache import KERNELS, fingerprint, use_cache
from bot.ai.solvers.kihin.book import BOOK_FILE, format_book, load_book
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.position import Position

if TYPE_CHECKING:
    from benchmarks.kihin_walk import Cost

GAMES = 300


def regenerate(cache_dir: Path) -> None:
    """An interrupted run resumes, from a journal in `cache_dir`, if the kernels are unchanged."""
    from benchmarks.kihin_walk import BookBuilder  # noqa: PLC0415 - compiles, so after `use_cache`

    cache_dir.mkdir(parents=True, exist_ok=True)
    journal = cache_dir / f"kihin-book-{fingerprint(KERNELS)}.jsonl"
    builder = BookBuilder(journal)
    book = builder.write_book()
    Path(str(BOOK_FILE)).write_text(format_book(book), encoding="utf-8")
    journal.unlink()
    _print_costs("Walked, without the book", builder.costs)
    print(f"Wrote {len(book)} positions.")


def check(games: int = GAMES) -> bool:
    """Print what Perfect's moves cost with the book, and say whether all were inside the budget."""
    from benchmarks.kihin_walk import Walk  # noqa: PLC0415 - compiles, so after `use_cache`

    walk = Walk(load_book())
    walk.every_line()
    _print_costs(f"Walked, with {len(walk.book)} positions in the book", walk.costs)
    sampled: dict[Position, Cost] = {}
    for seed in range(games):
        sampled |= walk.sample_game(seed)
    _print_costs(f"Beyond the walk, in {games} sampled games", sampled)
    return all(cost.nodes <= NODE_BUDGET for cost in (walk.costs | sampled).values())


def _print_costs(title: str, costs: Mapping[Position, "Cost"]) -> None:
    print(f"{title}:\n")
    print("| Moves made | Positions | Worst proof | Worst nodes | Worst CPU ms |")
    print("|---|---|---|---|---|")
    for made in sorted({position.moves_made for position in costs}):
        _print_row(made, [cost for position, cost in costs.items() if position.moves_made == made])
    if costs:
        _print_row("all", list(costs.values()))
    print(flush=True)


def _print_row(label: int | str, costs: list["Cost"]) -> None:
    print(
        f"| {label} | {len(costs):,} | {max(cost.proof for cost in costs):,} "
        f"| {max(cost.nodes for cost in costs):,} "
        f"| {max(cost.seconds for cost in costs) * 1000:.0f} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="measure the book; write nothing")
    parser.add_argument("--games", type=int, default=GAMES, help="games that a check samples")
    arguments = parser.parse_args()

    cache_dir = load_settings().mancala_cache_dir
    use_cache(cache_dir)
    met = True
    if arguments.check:
        met = check(arguments.games)
    else:
        regenerate(cache_dir)
    print(f"It took {time.process_time():.0f} CPU seconds.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
