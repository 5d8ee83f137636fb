"""Checks that the computer suits people: `python -m benchmarks.opponents [--first-seed N]`.

Two stand-ins for people play as South, as people do by default: Kalah's rule of thumb against
Medium, and a learner against Kihin's Easy. Then three kinds of player each have 20 seeded careers
against the rival at Kalah, also as South. Games 11 to 40 of each career are scored.
"""

import argparse
import statistics
import sys
from random import Random

from adapters.settings import load_settings
from bot.ai import rival
from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.gains import result_for
from bot.games.position import Position
from bot.games.sides import Side
from harness.matches import BASELINE_MOVES, Baseline, Player, match

GAMES = 400
CAREERS, WARMING_UP, CAREER = 20, 10, 40
CLOSE = 0.35, 0.65


def _move(player: Player | None, position: Position, dice: Random) -> str:
    if isinstance(player, Level):
        return engine_for(DEFAULT).choose(position, player, dice).move
    return BASELINE_MOVES[player](position, dice) if player else rival.guess(position, dice)


def _career(person: Player, dice: Random) -> float:
    strength, scores = rival.FIRST_STRENGTH, []
    for _ in range(CAREER):
        position = DEFAULT.start
        while position.turn:
            is_theirs = position.turn is Side.SOUTH
            player = person if is_theirs else rival.level_for_a_move(strength, dice)
            position = position.play(_move(player, position, dice)).position
        scores.append((1 + result_for(position, Side.SOUTH)) / 2)
        strength = rival.strength_after(strength, scores[-1], len(scores))
    return statistics.mean(scores[WARMING_UP:])


def _row(game: str, who: str, against: str, score: float, target: tuple[float, float]) -> bool:
    is_met = target[0] <= score <= target[1]
    missed = "" if is_met else " (missed)"
    print(
        f"| {game} | {who} | {against} | {score:.1%} | {target[0]:.0%}–{target[1]:.0%}{missed} |",
        flush=True,
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1_000_000, help="use 0 for tuning")
    first = parser.parse_args().first_seed
    load_settings().search_config.apply()
    print("| Game | South | Against | South's score | Target |\n|---|---|---|---|---|")
    met = []
    for game, person, level, target in (
        ("kalah", Baseline.THUMB, Level.MEDIUM, (0, 0.45)),
        ("kihin", Baseline.LEARNER, Level.EASY, (0.5, 1)),
    ):
        score = match(VARIANTS[game], person, level, GAMES, first, [Side.SOUTH]).score
        met.append(_row(game, person, level, score, target))
    for person in (Baseline.RANDOM, Baseline.THUMB, Level.MEDIUM):
        careers = [_career(person, Random(seed)) for seed in range(first, first + CAREERS)]
        met.append(_row("kalah", person, Level.RIVAL, statistics.mean(careers), CLOSE))
        print(f"Careers from {min(careers):.0%} to {max(careers):.0%}", file=sys.stderr)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
