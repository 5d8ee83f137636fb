"""Times Perfect from Kalah's fair starts: `python -m benchmarks.fair_perfect [--starts N]`.

From each start it plays Medium once as each side, beginning with an empty hash table. It exits 1
if Perfect loses.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from random import Random

from adapters.settings import load_settings
from bot.ai import endgames
from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.games.catalogue import VARIANTS
from bot.games.fair import fair_starts
from bot.games.position import Position
from bot.games.sides import Side

Cost = tuple[float, int, str]
"""A move's CPU seconds and nodes, and the position that it was made in."""


def _costs(starts: list[Position]) -> Iterator[Cost]:
    config = load_settings().search_config
    config.apply()
    endgames.prepare(config.cache_dir, config.endgame_seeds, "kalah")
    # Importing compiles, which has to wait until the cache has been chosen.
    from bot.ai.solvers.kalah.solver import KalahSolver  # noqa: PLC0415

    solver, medium = (
        KalahSolver(config.cache_dir, config.endgame_seeds),
        engine_for(VARIANTS["kalah"]),
    )
    for start in starts:
        for side in Side:
            solver.forget()
            position, dice = start, Random(str(start))
            while position.turn:
                began = time.process_time()
                if position.turn is side:
                    choice = solver.choose(position, dice)
                    yield time.process_time() - began, choice.nodes, str(position)
                else:
                    choice = medium.choose(position, Level.MEDIUM, dice)
                position = position.play(choice.move).position
            if position.score(side) < position.score(side.opponent):
                sys.exit(f"Perfect lost as {side} from {start}.")


def main() -> int:
    every = fair_starts(VARIANTS["kalah"])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=len(every), help="a seeded sample of them")
    count = parser.parse_args().starts
    if not 1 <= count <= len(every):
        parser.error(f"there are {len(every)} starts")
    costs = sorted(_costs(Random(0).sample(every, count)))
    seconds, nodes, position = costs[-1]
    slow = sum(cost[0] > 1 for cost in costs)
    print(f"Perfect lost none of {2 * count} games. {slow} of {len(costs)} moves took over 1 s.")
    print(f"The slowest took {seconds:.1f} s and {nodes:,} nodes, in {position}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
