"""Seeded matches between levels, and the baseline players that they are measured against."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from random import Random

from bot.ai.levels import Level
from bot.ai.player import think
from bot.games.events import ExtraTurn
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Line, Position, Variant
from bot.games.sides import Side

GREEDY_NODES = 1_000_000
LEARNER_ATTENTION = 0.5


def random_move(position: Position, dice: Random) -> str:
    """Every legal move is as likely as any other."""
    number = dice.randrange(position.count_moves())
    if isinstance(position, Intermedium):
        return nth_path(position, number)
    return next(islice(position.legal_moves(), number, None))


def random_line(variant: Variant, length: int, dice: Random) -> Line:
    line = Line.of(variant)
    for _ in range(length):
        line = line.then(random_move(line.position, dice))
    return line


def nth_path(position: Intermedium, number: int) -> str:
    """The move at that place in `legal_moves`, reached by counting the paths that it skips."""
    assert position.turn is not None
    heights = position.heights
    counts = {
        cell: grid.count_paths(cell, heights[cell]) for cell in position.movable(position.turn)
    }
    source, number = _holding(number, counts)
    path = [source]
    for left in reversed(range(heights[source])):
        ways = grid.next_steps(path, heights[source]).values()
        cell, number = _holding(number, {to: grid.count_paths(to, left, path[-1]) for to in ways})
        path.append(cell)
    return grid.notation(path)


def _holding(number: int, counts: dict[int, int]) -> tuple[int, int]:
    """The cell whose run of paths holds `number`, and the place within that run."""
    for cell, count in counts.items():
        if number < count:
            return cell, number
        number -= count
    raise IndexError(number)


def greedy_move(position: Position, dice: Random) -> str:
    """In Intermedium: a win, else the capture of the most pieces, else a random move."""
    # Importing compiles, which has to wait until the cache has been chosen.
    from bot.ai.engines.intermedium.board import PackedBoard, Path, cells_of  # noqa: PLC0415
    from bot.ai.engines.intermedium.tactics import Tactics  # noqa: PLC0415

    assert isinstance(position, Intermedium)
    stacks, tactics = PackedBoard.of(position), Tactics(GREEDY_NODES)
    enemy = stacks.passed()
    if win := tactics.win(stacks):
        return stacks.notation(win)

    def best_capture(taken: int, victims: list[int], best: tuple[int, Path]) -> tuple[int, Path]:
        """A set of stacks that can't be taken is in no larger set that can."""
        pieces = sum(map(enemy.height, cells_of(taken)))
        for index, cell in enumerate(victims):
            if pieces + sum(map(enemy.height, victims[index:])) <= best[0]:
                break
            if paths := list(tactics.captures(stacks, taken | 1 << cell)):
                if pieces + enemy.height(cell) > best[0]:
                    best = pieces + enemy.height(cell), dice.choice(paths)
                best = best_capture(taken | 1 << cell, victims[index + 1 :], best)
        return best

    victims = list(cells_of(enemy.occupied))
    dice.shuffle(victims)
    _, path = best_capture(0, sorted(victims, key=enemy.height, reverse=True), (0, ()))
    return stacks.notation(path) if path else random_move(position, dice)


def thumb_move(position: Position, _dice: Random) -> str:
    """Kalah's rule of thumb: the extra turn nearest the store, or else the last pit."""
    moves = list(position.legal_moves())
    again = [move for move in moves if position.play(move).all_of(ExtraTurn)]
    return (again or moves)[-1]


def learner_move(position: Position, dice: Random) -> str:
    """Someone fresh from the lessons: half of the time they count out the best immediate gain."""
    moves, side = list(position.legal_moves()), position.turn
    dice.shuffle(moves)
    if dice.random() < LEARNER_ATTENTION:
        return max(moves, key=lambda move: position.play(move).position.lead(side))
    return moves[0]


TARGETS = {Level.EASY: (0.60, 0.85), Level.MEDIUM: (0.75, 1.0), Level.HARD: (0.75, 1.0)}
"""The least and most that a level should score against the one below."""


class Baseline(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"
    THUMB = "rule of thumb"
    LEARNER = "learner"


BASELINE_MOVES = {
    Baseline.RANDOM: random_move,
    Baseline.GREEDY: greedy_move,
    Baseline.THUMB: thumb_move,
    Baseline.LEARNER: learner_move,
}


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


def match(
    variant: Variant,
    level: Player,
    opponent: Player,
    games: int,
    first_seed: int = 0,
    sides: Iterable[Side] = Side,
) -> Record:
    """Seeded games, in which `level` takes each of `sides` in turn."""
    record = Record()
    for seed, side in zip(range(first_seed, first_seed + games), itertools.cycle(sides)):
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
            choice = think(Line.of(variant, moves), player, seed)
            if position.turn is measured:
                record.worst_seconds = max(record.worst_seconds, time.process_time() - began)
                record.worst_nodes = max(record.worst_nodes, choice.nodes)
            moves.append(choice.move)
        else:
            moves.append(BASELINE_MOVES[player](position, dice))
        position = position.play(moves[-1]).position
    assert position.outcome is not None
    return position.outcome.winner
