"""Plays OpenSpiel's MCTS bot: `python -m benchmarks.openspiel`. Needs the `benchmarks` extra.

MCTS searches each move for as long as ours have taken on average, plus whatever it is behind by.

OpenSpiel ends Kalah when either row is empty. Our rules keep the score, and where they play on
after OpenSpiel has stopped, Perfect finishes the game for MCTS, which can only help it.
Its Oware needs no such bridge: it differs only in having no move cap.
"""

import argparse
import itertools
import sys
import time
from dataclasses import dataclass
from random import Random
from typing import Any

from adapters.settings import load_settings
from bot.ai.levels import Level
from bot.ai.player import think
from bot.games.catalogue import VARIANTS
from bot.games.position import Line
from bot.games.rows import SIX
from bot.games.sides import Side
from harness.matches import Record

TARGETS = {
    ("kalah", Level.HARD): 0.75,
    ("kalah", Level.PERFECT): 0.90,
    ("oware", Level.HARD): 0.80,
}

_THEIR_NAMES = {"kalah": "mancala", "oware": "oware"}
# OpenSpiel numbers Kalah's pits round the board from North's store, and Oware's within each row.
_THEIR_ACTIONS = {
    "kalah": {SIX.names[pit]: pit + 1 for row in SIX.pits.values() for pit in row},
    "oware": {SIX.names[pit]: pit - row.start for row in SIX.pits.values() for pit in row},
}
_EXPLORATION = 2.0
_MEMORY_MB = 2000
_LEAST_SECONDS, _MOST_SECONDS = 0.01, 2.0


@dataclass(slots=True)
class TimeSpent:
    seconds: float = 0.0
    moves: int = 0

    @property
    def mean(self) -> float:
        return self.seconds / max(self.moves, 1)


class MctsPlayer:
    def __init__(self, game: str, ours: TimeSpent) -> None:
        import pyspiel  # noqa: PLC0415 - optional

        self._pyspiel = pyspiel
        self._game = pyspiel.load_game(_THEIR_NAMES[game])
        self._actions = _THEIR_ACTIONS[game]
        self._ours = ours
        self.spent = TimeSpent()
        self.bridged = 0

    def new_state(self) -> Any:  # noqa: ANN401
        return self._game.new_initial_state()

    def action(self, move: str) -> int:
        return self._actions[move]

    def choose(self, state: Any, seed: int) -> int:  # noqa: ANN401
        owed = 1.1 * self._ours.mean * (self.spent.moves + 1) - self.spent.seconds
        seconds = min(max(self._ours.mean, owed, _LEAST_SECONDS), _MOST_SECONDS)
        rollouts = self._pyspiel.RandomRolloutEvaluator(1, seed)
        bot = self._pyspiel.MCTSBot(
            self._game, rollouts, _EXPLORATION, 10**9, _MEMORY_MB, True, seed, False,
            max_wall_clock_time=seconds,
        )  # fmt: skip
        began = time.process_time()
        action = int(bot.step(state))
        self.spent.seconds += time.process_time() - began
        self.spent.moves += 1
        return action


def _play(
    game: str, level: Level, side: Side, mcts: MctsPlayer, ours: TimeSpent, seed: int
) -> Side | None:
    variant, dice, state = VARIANTS[game], Random(seed), mcts.new_state()
    position, moves, bridged = variant.start, [], False
    while position.turn is not None:
        if position.turn is side:
            began = time.process_time()
            move = think(Line.of(variant, moves), level, seed).move
            ours.seconds += time.process_time() - began
            ours.moves += 1
        elif state.is_terminal():
            move, bridged = think(Line.of(variant, moves), Level.PERFECT, seed).move, True
        else:
            action = mcts.choose(state, dice.getrandbits(30))
            [move] = (each for each in position.legal_moves() if mcts.action(each) == action)
        if not state.is_terminal():
            state.apply_action_with_legality_check(mcts.action(move))
        moves.append(move)
        position = position.play(move).position
    mcts.bridged += bridged
    assert position.outcome is not None
    return position.outcome.winner


def _report(game: str, level: Level, games: int) -> bool:
    think(Line.of(VARIANTS[game]), level, 0)  # compiling is not thinking
    ours, record, lost_as_south = TimeSpent(), Record(), 0
    mcts = MctsPlayer(game, ours)
    for seed, side in zip(range(games), itertools.cycle(Side)):
        winner = _play(game, level, side, mcts, ours, seed)
        record.count(winner, side)
        lost_as_south += side is Side.SOUTH and winner is Side.NORTH
    met = record.score >= TARGETS[game, level] and mcts.spent.mean >= ours.mean
    met = met and not (level is Level.PERFECT and lost_as_south)
    print(
        f"| {game} | {level} | {record.wins}–{record.draws}–{record.losses} | {record.score:.1%} "
        f"| {TARGETS[game, level]:.0%}{'' if met else ' (missed)'} | {lost_as_south} "
        f"| {ours.mean * 1000:.1f} | {mcts.spent.mean * 1000:.1f} | {mcts.bridged} |",
        flush=True,
    )
    return met


def run(games: int = 100, only: str | None = None) -> bool:
    print("| Game | Level | W–D–L | Score | Target | Lost as South | Our ms | MCTS ms | Bridged |")
    print("|---|---|---|---|---|---|---|---|---|")
    wanted = [(game, level) for game, level in TARGETS if only in {None, game, level}]
    return all([_report(game, level, games) for game, level in wanted])  # noqa: C419 - run them all


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", help="a game or a level")
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    load_settings().search_config.apply()
    sys.exit(0 if run(arguments.games, arguments.only) else 1)
