"""Whether choosing South lifts a rating: `python -m benchmarks.sides`.

Twenty equal players meet at random, and one of them always takes South. The figure is how far that
one ends above the mean of the rest. The bot starts from its measured edge for Kalah, whatever
South's true share of the points is.
"""

import sys
from statistics import fmean

from harness.ladder import south_hoggers_lead

SEEDS = range(1000, 1200)
GAMES = 1000
TARGET = 30


def main() -> int:
    print("| South's true share | Sides ignored | With the edge |\n|---|---|---|")
    worst = 0.0
    for share in (0.5, 0.66, 0.75):
        plain, allowed = (
            fmean(south_hoggers_lead(seed, share, GAMES, with_edge=with_edge) for seed in SEEDS)
            for with_edge in (False, True)
        )
        print(f"| {share:.0%} | {plain:+.0f} | {allowed:+.0f} |")
        worst = max(worst, abs(allowed))
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
