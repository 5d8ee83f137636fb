"""Plays each level against the one below it: `python -m benchmarks.levels [VARIANT ...]`."""

import argparse
import itertools
import sys
import time
from dataclasses import dataclass
from random import Random

from adapters.settings import load_settings
from bot.ai.cache import use_cache
from bot.ai.levels import Level, levels_for
from bot.ai.player import load_engines, think
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Position, Variant
from bot.games.sides import Side

TARGETS = {Level.EASY: (0.60, 0.85), Level.MEDIUM: (0.75, 1.0), Level.HARD: (0.75, 1.0)}
"""The least and most that a level should score against the one below."""


@dataclass(slots=True)
class Record:
    """One level's results in a match, and its costliest move."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    worst_nodes: int = 0
    worst_seconds: float = 0.0

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def match(variant: Variant, level: Level, opponent: Level | None, games: int) -> Record:
    """Seeded games with sides alternating. An opponent of None plays at random."""
    record = Record()
    for seed, side in zip(range(games), itertools.cycle(Side)):
        winner = _play(variant, {side: level, side.opponent: opponent}, seed, side, record)
        record.wins += winner is side
        record.draws += winner is None
        record.losses += winner is side.opponent
    return record


def _play(
    variant: Variant, players: dict[Side, Level | None], seed: int, measured: Side, record: Record
) -> Side | None:
    dice = Random(seed)
    moves: list[str] = []
    position = variant.start
    while position.turn is not None:
        if level := players[position.turn]:
            began = time.process_time()
            choice = think(variant, moves, level, seed)
            if position.turn is measured:
                record.worst_seconds = max(record.worst_seconds, time.process_time() - began)
                record.worst_nodes = max(record.worst_nodes, choice.nodes)
            moves.append(choice.move)
        else:
            moves.append(_random_move(position, dice))
        position = position.play(moves[-1]).position
    assert position.outcome is not None
    return position.outcome.winner


def _random_move(position: Position, dice: Random) -> str:
    skipped = dice.randrange(position.count_moves())
    return next(itertools.islice(position.legal_moves(), skipped, None))


def _report(variant: Variant, level: Level, opponent: Level | None, games: int) -> bool:
    """Print one row of the table, and say whether the level met its target."""
    record = match(variant, level, opponent, games)
    least, most = TARGETS[level]
    met = least <= record.score <= most
    print(
        f"| {variant.id} | {level} | {opponent or 'random'} "
        f"| {record.wins}–{record.draws}–{record.losses} | {record.score:.1%} "
        f"| {least:.0%}–{most:.0%}{'' if met else ' (missed)'} "
        f"| {record.worst_nodes:,} | {record.worst_seconds * 1000:.0f} |",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=GAMES, metavar="VARIANT")
    parser.add_argument("--games", type=int, default=200, help="games in each match")
    arguments = parser.parse_args()
    if arguments.games < 1 or not set(arguments.variants) <= set(VARIANTS):
        parser.error(f"give at least one game, and variants from: {', '.join(VARIANTS)}")

    use_cache(load_settings().mancala_cache_dir)
    load_engines()
    print("| Variant | Level | Against | W–D–L | Score | Target | Worst nodes | Worst CPU ms |")
    print("|---|---|---|---|---|---|---|---|")
    met = [
        _report(variant, level, opponent, arguments.games)
        for variant in (VARIANTS[name] for name in arguments.variants)
        for opponent, level in itertools.pairwise((None, *levels_for(variant)))
        if level is not None
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
