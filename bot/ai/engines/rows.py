"""The engine that the two-row games share: iterative deepening within a level's limits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from string import ascii_lowercase

import numpy as np

from bot.ai.engines.engine import Choice
from bot.ai.kernels.rows.board import SEED, WIN, Evaluate, Play, pack
from bot.ai.kernels.rows.search import INFINITY, TURN_DEPTH, move_value
from bot.ai.kernels.transposition import HashTable, new_table
from bot.ai.levels import Level
from bot.games.gains import result_for
from bot.games.position import Position
from bot.games.rows import RowPosition

DEEPEST = 40
"""Turns. It ends a search whose lines all finish the game before the budget is spent."""
SHORT_SEARCH = 10
"""How many times fewer nodes `best_of` has than the strongest level."""


@dataclass(frozen=True, slots=True)
class RowLevel:
    """A level's search limits and deliberate weaknesses."""

    nodes: int
    """The most positions that it looks at for one move."""
    turns: int
    """How far it looks. One is its own move alone, and two includes the reply."""
    noise: float
    """The largest random bonus, in seeds, that is added to a move's value to vary its play."""
    counts_to: float | None = None
    """It may overlook a move that sows more seeds than this. None means that it never does."""
    candidates: int | None = None
    """The most moves that it weighs, overlooking the rest. None means all."""

    def counts_out(self, seeds: float, dice: Random) -> bool:
        """Whether it considers a move that sows `seeds`. The more seeds, the less likely."""
        # Choosing Kihin's gap lifts no seeds.
        return self.counts_to is None or dice.random() < (self.counts_to / max(seeds, 1)) ** 2


@dataclass(frozen=True, slots=True)
class PackedPosition:
    """A position as the kernels take it."""

    mine: int
    theirs: int
    rules: int = 0


def packed_rows(position: RowPosition) -> tuple[int, int]:
    """The mover's row, then the opponent's."""
    assert position.turn is not None
    mine, theirs = (
        pack((*position.row(side), position.score(side)))
        for side in (position.turn, position.turn.opponent)
    )
    return mine, theirs


def plain_board(position: RowPosition) -> PackedPosition:
    """Pack a position of a game that has no options, and nothing on its board but seeds."""
    return PackedPosition(*packed_rows(position))


def pit_of(move: str) -> int:
    """The move's pit, numbered within its own row as the kernels do."""
    return ascii_lowercase.index(move.lower())


@dataclass(frozen=True, slots=True)
class RowEngine(ABC):
    levels: Mapping[Level, RowLevel]

    def choose(self, position: Position, level: Level, dice: Random) -> Choice:
        assert isinstance(position, RowPosition)
        return self.choose_as(self.levels[level], position, dice)

    def choose_as(self, settings: RowLevel, position: RowPosition, dice: Random) -> Choice:
        moves = self._noticed_moves(position, settings, dice)
        if len(moves) == 1:
            return Choice(moves[0], nodes=0)
        noises = {move: dice.randint(0, round(settings.noise * SEED)) for move in moves}
        search = self.search(position, settings, to_win=True)
        return Choice(search.deepen(moves, noises, settings.turns), search.nodes)

    def best_of(self, position: Position, moves: Sequence[str] = ()) -> str:
        assert isinstance(position, RowPosition)
        moves = list(moves or position.legal_moves())
        if len(moves) == 1:
            return moves[0]
        settings = replace(self._strongest, nodes=self._strongest.nodes // SHORT_SEARCH)
        search = self.search(position, settings, to_win=False)
        return search.deepen(moves, dict.fromkeys(moves, 0), settings.turns)

    @property
    def _strongest(self) -> RowLevel:
        return max(self.levels.values(), key=lambda level: level.nodes)

    def estimate(self, position: Position, including: Sequence[str] = ()) -> dict[str, float]:
        assert isinstance(position, RowPosition)
        settings = self._strongest
        search = self.search(position, settings, to_win=False)
        values: dict[str, int] = {}
        for turns in range(1, settings.turns + 1):
            deeper = {move: search.value(move, turns) for move in position.legal_moves()}
            if search.is_spent:
                break
            values = deeper
        return {move: _in_seeds(value) for move, value in values.items()}

    @abstractmethod
    def search(self, position: RowPosition, settings: RowLevel, *, to_win: bool) -> "Search":
        """Begin a search. `to_win` is false when its values are to be shown as leads."""

    def seeds_to_count(self, position: RowPosition, move: str) -> float:
        """How many seeds a player must follow to see where `move` ends."""
        return position.cells[position.layout.cells[move]]

    def _noticed_moves(self, position: RowPosition, settings: RowLevel, dice: Random) -> list[str]:
        """The moves that it considers, shuffled so that ties favour no pit."""
        moves = list(position.legal_moves())
        dice.shuffle(moves)
        noticed = [
            move for move in moves if settings.counts_out(self.seeds_to_count(position, move), dice)
        ]
        return noticed[: settings.candidates] or moves[:1]


@dataclass(frozen=True, slots=True)
class PackedEngine(RowEngine):
    """The engine of a game that has kernels for the packed board."""

    play: Play
    evaluate: Evaluate
    board_of: Callable[[RowPosition], PackedPosition]

    def search(self, position: RowPosition, settings: RowLevel, *, to_win: bool) -> "Search":
        return PackedSearch(self, position, settings.nodes)


def _in_seeds(value: int) -> float:
    """A value as a lead in seeds, without the bonus that ranks a sure win above any guess."""
    return (value - WIN * round(value / WIN)) / SEED


def endings(position: RowPosition) -> dict[str, int]:
    """What each move that ends the game is worth.

    The rules are asked, because these kernels see neither a repeated position nor the move cap.
    """
    values = {}
    for played in map(position.play, position.legal_moves()):
        after = played.position
        if after.turn is None:
            result = result_for(after, played.side)
            values[played.move] = result * (WIN + SEED * abs(after.lead(played.side)))
    return values


class Search(ABC):
    """The work on one move. Nothing is kept for the next, so no move depends on an earlier job."""

    def __init__(self, position: RowPosition, nodes: int) -> None:
        self._endings = endings(position)
        self._allowed = nodes
        self._budget = np.array([nodes], np.int64)

    @cached_property
    def _table(self) -> HashTable:
        return new_table(self._allowed)

    @property
    def nodes(self) -> int:
        return self._allowed - max(int(self._budget[0]), 0)

    @property
    def is_spent(self) -> bool:
        return bool(self._budget[0] < 0)

    def best(self, moves: list[str], noises: Mapping[str, int], turns: int) -> tuple[str, int]:
        """The best move and its value. The first stands unless one searched in full beats it."""
        best, to_beat = moves[0], -INFINITY
        for move in moves:
            value = self.value(move, turns, to_beat - noises[move]) + noises[move]
            if self.is_spent:
                break
            if value > to_beat:
                best, to_beat = move, value
        return best, to_beat

    def deepen(self, moves: list[str], noises: Mapping[str, int], most_turns: int) -> str:
        """The best move, searched a turn deeper each time until the budget is spent."""
        for turns in range(1, most_turns + 1):
            best, _ = self.best(moves, noises, turns)
            moves = sorted(moves, key=lambda move: move != best)
            if self.is_spent:
                break
        return moves[0]

    def worth(self, moves: list[str]) -> float:
        """The best move's lead in seeds, at the greatest depth that the budget finishes."""
        worth, no_noise = 0, dict.fromkeys(moves, 0)
        for turns in range(1, DEEPEST + 1):
            best, value = self.best(moves, no_noise, turns)
            if self.is_spent:
                break
            moves, worth = sorted(moves, key=lambda move: move != best), value
        return _in_seeds(worth)

    def value(self, move: str, turns: int, floor: int = -INFINITY) -> int:
        """What `move` is worth, if that is above `floor`."""
        if move in self._endings:
            return self._endings[move]
        return self._searched(pit_of(move), turns, floor)

    @abstractmethod
    def _searched(self, pit: int, turns: int, floor: int) -> int:
        """The kernel's value for a move that doesn't end the game."""


class PackedSearch(Search):
    def __init__(self, engine: PackedEngine, position: RowPosition, nodes: int) -> None:
        super().__init__(position, nodes)
        self._engine, self._board = engine, engine.board_of(position)

    def _searched(self, pit: int, turns: int, floor: int) -> int:
        game = self._engine.play, self._engine.evaluate, self._board.rules
        rows, depth = (self._board.mine, self._board.theirs), turns * TURN_DEPTH
        return move_value(*game, self._table, self._budget, *rows, pit, depth, floor, INFINITY)
