"""Plays each level against the one below it: `python -m benchmarks.levels [VARIANT ...]`."""

import argparse
import itertools
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from adapters.settings import load_settings
from benchmarks.opponents import greedy_move, random_move
from bot.ai.levels import Level
from bot.ai.player import engine_for, think
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.position import Variant
from bot.games.sides import Side

TARGETS = {Level.EASY: (0.60, 0.85), Level.MEDIUM: (0.75, 1.0), Level.HARD: (0.75, 1.0)}
"""The least and most that a level should score against the one below."""

WINS_AGAINST_GREEDY = 0.95


class Baseline(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"


_BASELINE_MOVES = {Baseline.RANDOM: random_move, Baseline.GREEDY: greedy_move}

Player = Level | Baseline


@dataclass(slots=True)
class Record:
    """One level's results in a match, and its costliest move."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    worst_nodes: int = 0
    worst_seconds: float = 0.0

    def count(self, winner: Side | None, side: Side) -> None:
        self.wins += winner is side
        self.draws += winner is None
        self.losses += winner is side.opponent

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def match(variant: Variant, level: Level, opponent: Player, games: int) -> Record:
    """Seeded games with sides alternating."""
    record = Record()
    for seed, side in zip(range(games), itertools.cycle(Side)):
        winner = _play(variant, {side: level, side.opponent: opponent}, seed, side, record)
        record.count(winner, side)
    return record


def _play(
    variant: Variant, players: dict[Side, Player], seed: int, measured: Side, record: Record
) -> Side | None:
    dice = Random(seed)
    moves: list[str] = []
    position = variant.start
    while position.turn is not None:
        player = players[position.turn]
        if isinstance(player, Level):
            began = time.process_time()
            choice = think(variant, moves, player, seed)
            if position.turn is measured:
                record.worst_seconds = max(record.worst_seconds, time.process_time() - began)
                record.worst_nodes = max(record.worst_nodes, choice.nodes)
            moves.append(choice.move)
        else:
            moves.append(_BASELINE_MOVES[player](position, dice))
        position = position.play(moves[-1]).position
    assert position.outcome is not None
    return position.outcome.winner


def _report(variant: Variant, level: Level, opponent: Player, games: int) -> bool:
    """Print one row of the table, and say whether the level met its target."""
    record = match(variant, level, opponent, games)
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
    parser.add_argument("variants", nargs="*", default=GAMES, metavar="VARIANT")
    parser.add_argument(
        "--games", type=int, default=200, help="games in each match; half as many against greedy"
    )
    arguments = parser.parse_args()
    if arguments.games < 1 or not set(arguments.variants) <= set(VARIANTS):
        parser.error(f"give at least one game, and variants from: {', '.join(VARIANTS)}")

    load_settings().workshop.open()
    print("| Variant | Level | Against | W–D–L | Score | Target | Worst nodes | Worst CPU ms |")
    print("|---|---|---|---|---|---|---|---|")
    met: list[bool] = []
    for variant in (VARIANTS[name] for name in arguments.variants):
        engine_for(variant.game)
        met += (_report(variant, *each) for each in _matches(variant, arguments.games))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
