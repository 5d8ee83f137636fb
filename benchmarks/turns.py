"""The size, length and cost of a board's animations: `python -m benchmarks.turns`.

Seeded random games of each kind are drawn as their boards would be: a turn at a time between
people, and two turns at a time against the computer, whose reply follows the move.
"""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Played, Variant, turns_of
from bot.render.scenes import scene_of
from bot.render.turn import Turn, turn_gif

SEEDS = range(1000, 1010)
MOST_MOVES = 80
MOST_MEDIAN, MOST_BYTES = 200_000, 600_000


def _turns(variant: Variant, seed: int, together: int) -> Iterator[Turn]:
    dice, position, history = Random(seed), variant.start, list[Played]()
    while position.turn and len(history) < MOST_MOVES:
        history.append(position.play(dice.choice([*position.legal_moves()])))
        position = history[-1].position
    turns, position = turns_of(history), variant.start
    for first in range(0, len(turns), together):
        moves = [played for turn in turns[first : first + together] for played in turn]
        yield Turn.of(position, moves, scene_of(moves[-1].position, moves))
        position = moves[-1].position


def run() -> bool:
    print("| Game | Against | Median KB | Largest KB | Median seconds | CPU ms |")
    print("|---|---|---|---|---|---|")
    met = True
    for game in GAMES:
        for together, against in enumerate(("a person", "the computer"), 1):
            turns = [turn for seed in SEEDS for turn in _turns(VARIANTS[game], seed, together)]
            began = time.process_time()
            sizes = [len(turn_gif(turn)) for turn in turns]
            cost = 1000 * (time.process_time() - began) / len(turns)
            length = median(sum(beat.milliseconds for beat in turn.beats()) for turn in turns)
            print(
                f"| {game.title()} | {against} | {median(sizes) / 1000:.0f}"
                f" | {max(sizes) / 1000:.0f} | {length / 1000:.1f} | {cost:.0f} |"
            )
            met = met and median(sizes) < MOST_MEDIAN and max(sizes) <= MOST_BYTES
    return met


if __name__ == "__main__":
    sys.exit(0 if run() else 1)
