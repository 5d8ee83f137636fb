"""Measures South's edge between equal Medium players: `python -m benchmarks.edges [--check]`.

It rewrites `bot/service/ratings/measured.py`. With `--lengths` it reports how long games last.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from adapters.settings import load_settings
from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.games.catalogue import NAMES, OFFERED, VARIANTS
from bot.games.fair import fair_starts
from bot.games.position import Position, Variant
from bot.games.sides import Side
from bot.service.ratings import measured
from harness.matches import random_move

GAMES = 200
MORE_GAMES = {"kalah": 400, "kihin": 400, "oware": 400}
OPENING_MOVES, RANDOM_SHARE = 12, 0.2
"""Left alone, Medium opens Kalah in only two ways, so its score would be that of two openings."""
LENGTH_GAMES = 200
LENGTHS_OF = (*OFFERED, "kalah:seeds=3", "basic:seeds=3")
EQUALS = dict.fromkeys(Side, Level.MEDIUM)

_HEADING = '''\
"""South's share of the points between equal players. Written by `python -m benchmarks.edges`."""

SOUTH_SCORES: dict[str, float] = {
'''


@dataclass(frozen=True, slots=True)
class Game:
    start: Position
    moves: tuple[str, ...]
    winner: Side | None

    @property
    def south_score(self) -> float:
        return {Side.SOUTH: 1.0, None: 0.5, Side.NORTH: 0.0}[self.winner]


def _play(
    variant: Variant, start: Position, levels: Mapping[Side, Level], seed: int, opening: int = 0
) -> Game:
    """Some of the first `opening` moves are random, for both sides alike."""
    engine, dice, position, moves = engine_for(variant), Random(seed), start, []
    while position.turn:
        if len(moves) < opening and dice.random() < RANDOM_SHARE:
            moves.append(random_move(position, dice))
        else:
            moves.append(engine.choose(position, levels[position.turn], dice).move)
        position = position.play(moves[-1]).position
    assert position.outcome is not None
    return Game(start, tuple(moves), position.outcome.winner)


def _subjects() -> Iterator[tuple[str, Variant, Sequence[Position]]]:
    for variant in VARIANTS.values():
        if variant.can_be_rated(in_match=False):
            yield variant.id, variant, [variant.start]
    yield "kalah fair", NAMES["kalah"], fair_starts(NAMES["kalah"])


def _measure(key: str, variant: Variant, starts: Sequence[Position]) -> float:
    count = MORE_GAMES.get(variant.id, GAMES)
    games = [
        _play(variant, starts[seed % len(starts)], EQUALS, seed, OPENING_MOVES)
        for seed in range(count)
    ]
    scores = [game.south_score for game in games]
    score, error = statistics.mean(scores), 1.96 * statistics.stdev(scores) / count**0.5
    # Games that repeat each other would make the margin of error a lie.
    print(
        f"| `{key}` | {score:.1%} | ±{100 * error:.1f} | {count} | {len(set(games))} |", flush=True
    )
    return score


def _report_lengths() -> None:
    print("| Variant | Medium against | 5th percentile | 10th | 50th |\n|---|---|---|---|---|")
    for variant in map(VARIANTS.__getitem__, LENGTHS_OF):
        for other in (Level.EASY, Level.MEDIUM):
            seatings = [EQUALS | {side: other} for side in Side]
            lengths = sorted(
                len(_play(variant, variant.start, seatings[seed % 2], seed).moves)
                for seed in range(LENGTH_GAMES)
            )
            cuts = " | ".join(str(lengths[len(lengths) * share // 100]) for share in (5, 10, 50))
            print(f"| {variant.id} | {other} | {cuts} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 if a figure would change")
    parser.add_argument("--lengths", action="store_true", help="only report games' lengths")
    arguments = parser.parse_args()
    load_settings().search_config.apply()
    if arguments.lengths:
        _report_lengths()
        return 0
    print("| Variant | South's score | 95% margin | Games | Distinct |\n|---|---|---|---|---|")
    scores = {subject[0]: round(_measure(*subject), 2) for subject in _subjects()}
    if arguments.check:
        return 0 if scores == measured.SOUTH_SCORES else 1
    rows = "".join(f'    "{key}": {score},\n' for key, score in scores.items())
    Path(measured.__file__).write_text(f"{_HEADING}{rows}}}\n", encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
