"""Counts the explanations that name an idea: `python -m benchmarks.explanations [GAME ...]`.

Each position is a random one from a seeded game of its own. It gets a hint, and where some move is
worse than the best, a random one of those is explained as a review would explain it. Every
sentence is checked against the rules.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.faults import CACHE_DIR
from bot.ai.advice import Explanation, Variation, Worth
from bot.ai.config import SearchConfig
from bot.ai.solvers.solver import NODE_BUDGET
from bot.ai.teaching.lines import compare, explained_advice, weigh
from bot.ai.teaching.self_play import self_play
from bot.games.catalogue import OFFERED, VARIANTS
from bot.games.position import Line
from harness.explanations import check

SEEDS = range(10_000, 10_200)
TARGETS, USUAL_TARGET = {"kalah": 0.7}, 0.5


def _explanations(game: str, seed: int) -> Iterator[tuple[Line, Explanation]]:
    dice = Random(seed)
    line = dice.choice(list(self_play(VARIANTS[game], seed)))
    yield line, explained_advice(line, NODE_BUDGET).explanation
    analysis = weigh(line, NODE_BUDGET, [])
    best = Variation((analysis.best,), Worth.of(analysis.best, analysis))
    others = [Variation((move,), Worth.of(move, analysis)) for move in analysis.values]
    if worse := [other for other in others if other.worth.is_below(best.worth)]:
        yield line, compare(line, best, dice.choice(worse))


def main() -> int:
    SearchConfig(CACHE_DIR).apply()
    print("| Game | Explanations | Name an idea | Target | Untrue | Commonest |")
    print("|---|---|---|---|---|---|")
    met = []
    for game in sys.argv[1:] or OFFERED:
        ideas, faults = Counter(), 0
        for seed in SEEDS:
            for line, explanation in _explanations(game, seed):
                checked = check(line, explanation)
                ideas[checked.idea] += 1
                if checked.faults:
                    faults += 1
                    print(line.position, checked.faults, file=sys.stderr)
        count, target = ideas.total(), TARGETS.get(game, USUAL_TARGET)
        share = 1 - ideas.pop(None, 0) / count
        commonest = ", ".join(idea for idea, _times in ideas.most_common(3))
        print(
            f"| {game} | {count} | {share:.0%} | {target:.0%} | {faults} | {commonest} |",
            flush=True,
        )
        met.append(share >= target and not faults)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
