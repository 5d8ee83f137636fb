"""How often hints and reviews are exact: `python -m benchmarks.kalah_reviews [kalah|classic]`.

Each seeded game is between two levels drawn at random. It is reviewed as the bot does it, from an
empty hash table. A hint is then asked for at ten of its moves, drawn at random, each from an empty
hash table too.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from random import Random

from adapters.settings import load_settings
from bot.ai.advice import Judgement, advise, judge
from bot.ai.catalogue import ai_of, levels_for, solver_for
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.ai.workers.queue import Requester
from bot.features.learn.service.reviews import REVIEW_NODES, is_judged, judge_game
from bot.games.catalogue import find_variant
from bot.games.position import Line, Variant
from bot.games.sides import Side

GAMES, HINTS_A_GAME = 100, 10
MOVES_TARGET, HINTS_TARGET = 0.95, 0.9


class InThisProcess:
    """Stands in for the workers, so that the hash table can be emptied."""

    async def judge(
        self, line: Line, nodes: int, _requester: Requester, following: Judgement | None
    ) -> Judgement:
        return judge(line, nodes, following)


async def _ignore_progress(_done: int, _total: int) -> None:
    pass


def _play(variant: Variant, levels: dict[Side, Level], seed: int) -> Line:
    line = Line.of(variant)
    while side := line.position.turn:
        line = line.then(choose_move(line, levels[side], seed))
    return line


def run(variant: Variant, games: int, dice: Random) -> bool:
    tally, solver, most_nodes, longest = Counter(), solver_for(variant), 0, 0.0
    for _ in range(games):
        levels = {side: dice.choice(levels_for(variant)) for side in Side}
        line = _play(variant, levels, dice.getrandbits(32))
        solver.forget()
        began = time.process_time()
        verdicts = asyncio.run(judge_game(InThisProcess(), line, Requester(), _ignore_progress))
        longest = max(longest, time.process_time() - began)
        most_nodes = max(most_nodes, sum(verdict.nodes for verdict in verdicts))
        for count, verdict in enumerate(verdicts):
            tally.update(moves=1, exact=verdict.best.exact)
            if levels[line.up_to(count).position.turn] is Level.PERFECT:
                tally.update(perfect=1, blamed=bool(verdict.cost and is_judged(verdict, variant)))
        for count in dice.sample(range(len(line.moves)), HINTS_A_GAME):
            solver.forget()
            advice = advise(line.up_to(count), ai_of(variant).solver_nodes)
            tally.update(hints=1, exact_hints=advice.worth.exact)
        print(dict(tally), file=sys.stderr, flush=True)
    moves, hints = tally["exact"] / tally["moves"], tally["exact_hints"] / tally["hints"]
    print(f"Of {tally['moves']:,} moves, {moves:.1%} are exact. The target is {MOVES_TARGET:.0%}.")
    print(f"Of {tally['hints']:,} hints, {hints:.1%} are exact. The target is {HINTS_TARGET:.0%}.")
    print(f"Of Perfect's {tally['perfect']:,} moves, {tally['blamed']} are called mistakes.")
    print(f"A review took at most {most_nodes:,} nodes and {longest:.1f} s.")
    is_exact = moves >= MOVES_TARGET and hints >= HINTS_TARGET
    return is_exact and not tally["blamed"] and most_nodes <= REVIEW_NODES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", default="kalah", choices=("kalah", "classic"))
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", default="report", help="use another for tuning")
    arguments = parser.parse_args()
    config = load_settings().search_config
    config.apply()
    config.prepare_table(arguments.name)
    return 0 if run(find_variant(arguments.name), arguments.games, Random(arguments.seed)) else 1


if __name__ == "__main__":
    sys.exit(main())
