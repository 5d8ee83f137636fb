"""Plays each level against the one below it: `python -m benchmarks.levels [VARIANT ...]`."""

import argparse
import itertools
import sys
from collections.abc import Iterator

from adapters.settings import load_settings
from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.games.catalogue import OFFERED, VARIANTS
from bot.games.position import Variant
from harness.matches import TARGETS, Baseline, Player, match

WINS_AGAINST_GREEDY = 0.95
FIRST_SEED = 1_000_000
"""The levels were calibrated on seeds from 0, which the tests use too."""


def _report(variant: Variant, level: Level, opponent: Player, games: int) -> bool:
    """Print one row of the table, and say whether the level met its target."""
    record = match(variant, level, opponent, games, FIRST_SEED)
    if opponent is Baseline.GREEDY:
        met, target = record.wins / games >= WINS_AGAINST_GREEDY, f"wins {WINS_AGAINST_GREEDY:.0%}"
    else:
        least, most = TARGETS[level]
        met, target = least <= record.score <= most, f"{least:.0%}–{most:.0%}"
    print(
        f"| {variant.id} | {level} | {opponent} "
        f"| {record.wins}–{record.draws}–{record.losses} | {record.score:.1%} "
        f"| {target}{'' if met else ' (missed)'} "
        f"| {record.worst_nodes:,} | {record.worst_seconds * 1000:.0f} |",
        flush=True,
    )
    return met


def _matches(variant: Variant, games: int) -> Iterator[tuple[Level, Player, int]]:
    levels = list(TARGETS)
    below: tuple[Player, ...] = (Baseline.RANDOM, *levels)
    yield from zip(levels, below, itertools.repeat(games))
    if variant.game == "intermedium":
        yield Level.HARD, Baseline.GREEDY, max(games // 2, 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=OFFERED, metavar="VARIANT")
    parser.add_argument(
        "--games", type=int, default=200, help="games in each match; half as many against greedy"
    )
    arguments = parser.parse_args()
    if arguments.games < 1 or not set(arguments.variants) <= set(VARIANTS):
        parser.error(f"give at least one game, and variants such as: {', '.join(OFFERED)}")

    load_settings().search_config.apply()
    print("| Variant | Level | Against | W–D–L | Score | Target | Worst nodes | Worst CPU ms |")
    print("|---|---|---|---|---|---|---|---|")
    met: list[bool] = []
    for variant in (VARIANTS[name] for name in arguments.variants):
        engine_for(variant)
        met += (_report(variant, *each) for each in _matches(variant, arguments.games))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
