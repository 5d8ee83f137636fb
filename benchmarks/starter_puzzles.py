"""Finds the puzzles that a new stock begins with: `python -m benchmarks.starter_puzzles`."""

import itertools
import sys

from benchmarks.faults import CACHE_DIR
from bot.ai.config import SearchConfig
from bot.ai.teaching.finding import JSON, PUZZLE_GAMES, STARTERS, find_puzzle
from bot.games.catalogue import VARIANTS

RATINGS = range(700, 2200, 50)


def main() -> int:
    SearchConfig(CACHE_DIR).apply()
    lines = []
    for game in PUZZLE_GAMES:
        seeds = itertools.count()
        for rating in RATINGS:
            found = next(filter(None, (find_puzzle(VARIANTS[game], s, rating) for s in seeds)))
            lines.append(JSON.dump_json(found).decode())
    STARTERS.write_text("\n".join(lines) + "\n", "utf-8")
    print(f"Wrote {len(lines)} puzzles.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
