"""Plays Kihin without a mistake: a book for the opening, then a proof of who wins."""

import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from random import Random

import numpy as np

from bot.ai.engines.engine import Choice
from bot.ai.engines.kihin import board_of
from bot.ai.kernels.kihin.move_order import SURE, outlook
from bot.ai.kernels.kihin.move_tables import STONES
from bot.ai.kernels.kihin.proof import prove
from bot.ai.kernels.kihin.transposition import UNKNOWN, HashTable, new_table
from bot.ai.solvers.kihin.book import HORIZON, Book, Entry, load_book
from bot.ai.solvers.solver import NODE_BUDGET
from bot.games.kihin import Kihin
from bot.games.outcome import LAST_MOVE
from bot.games.position import Position

TABLE_MEGABYTES = 32
UNLIMITED = sys.maxsize

# What a move may cost on top of its proof, as far as `NODE_BUDGET` has room.
VARIETY_NODES = 300_000
RESISTANCE_NODES = 1_500_000


class KihinSolver:
    def __init__(self, megabytes: int = TABLE_MEGABYTES, book: Book | None = None) -> None:
        """The hash table takes at most `megabytes`. With `book={}`, everything is searched."""
        if megabytes < 1:
            raise ValueError("The hash table needs at least a megabyte.")
        self._megabytes = megabytes
        self._book = load_book() if book is None else book
        self.nodes = 0
        """How many positions it has searched in all."""

    def choose(self, position: Position, dice: Random) -> Choice:
        began = self.nodes
        moves = list(position.legal_moves())
        if len(moves) == 1:
            return Choice(moves[0], nodes=0)
        if entry := self._entry(position):
            return Choice(dice.choice(entry.moves), nodes=0)
        winner = self.winning_move(position)
        spare = began + NODE_BUDGET - self.nodes
        if winner:
            move = self._any_win(position, winner, dice, min(spare, VARIETY_NODES))
        else:
            move = dice.choice(self.hardest_moves(position, min(spare, RESISTANCE_NODES)))
        return Choice(move, self.nodes - began)

    def values(self, position: Position, nodes: int | None = None) -> dict[str, int] | None:
        if entry := self._entry(position):
            winners = entry.moves if entry.wins else ()
            return {move: 1 if move in winners else -1 for move in position.legal_moves()}
        limit = self.nodes + (UNLIMITED if nodes is None else nodes)
        values = {}
        for move in position.legal_moves():
            verdict = self.verdict(position, move, limit - self.nodes)
            if verdict == UNKNOWN:
                return None
            values[move] = 1 if verdict > 0 else -1
        return values

    def best_values(
        self, position: Position, nodes: int | None, including: Mapping[str, int | None]
    ) -> dict[str, int] | None:
        """Every move's value, since a win and a loss are all that tell moves apart."""
        return self.values(position, nodes)

    def verdict(self, position: Position, move: str, nodes: int = UNLIMITED) -> int:
        """The length of a proof that `move` wins, or minus that of one that it loses.

        It is UNKNOWN if `nodes` were not enough.
        """
        after = position.play(move).position
        if after.outcome:
            return 1 if after.outcome.winner is position.turn else -1
        allowed = max(min(nodes, UNLIMITED), 0)
        budget = np.array([allowed], np.int64)
        reply = prove(self._table, budget, *_rows(after), LAST_MOVE - after.moves_made)
        self.nodes += allowed - int(budget[0])
        if reply == UNKNOWN:
            return UNKNOWN
        return 1 - reply if reply < 0 else -1 - reply

    def winning_move(self, position: Position) -> str | None:
        """A move that wins, if any. This search has no limit, so the book must cover its worst."""
        moves = sorted(position.legal_moves(), key=lambda move: -_order_score(position, move))
        return next((move for move in moves if self.verdict(position, move) > 0), None)

    def hardest_moves(self, position: Position, nodes: int = UNLIMITED) -> tuple[str, ...]:
        """In a lost position, the moves that give the opponent the best chance to go wrong."""
        limit, moves = self.nodes + nodes, tuple(position.legal_moves())
        ease = {}
        for done, move in enumerate(moves):
            share = (limit - self.nodes) // (len(moves) - done)
            ease[move] = self._ease(position.play(move).position, share)
        return tuple(move for move in moves if ease[move] == min(ease.values()))

    def _ease(self, won: Position, nodes: int) -> tuple[Fraction, int]:
        """The share of moves that keep the win, then how short the shortest proof of one is."""
        if won.outcome:
            return Fraction(1), 0
        limit, moves = self.nodes + nodes, tuple(won.legal_moves())
        verdicts = [
            self.verdict(won, move, (limit - self.nodes) // (len(moves) - done))
            for done, move in enumerate(moves)
        ]
        # A win too deep to prove here is hard for the opponent to find too, but there is one.
        wins = [verdict for verdict in verdicts if verdict > 0] or [LAST_MOVE]
        return Fraction(len(wins), len(moves)), -min(wins)

    def _any_win(self, position: Position, winner: str, dice: Random, nodes: int) -> str:
        """A move drawn from those that `nodes` can show to win, unless `winner` ends the game."""
        if position.play(winner).position.outcome:
            return winner
        limit, moves = self.nodes + nodes, list(position.legal_moves())
        dice.shuffle(moves)
        rivals = moves[: moves.index(winner)]
        wins = (move for move in rivals if self.verdict(position, move, limit - self.nodes) > 0)
        return next(wins, winner)

    def _entry(self, position: Position) -> Entry | None:
        return self._book.get(str(position)) if position.moves_made <= HORIZON else None

    @cached_property
    def _table(self) -> HashTable:
        return new_table(self._megabytes)


def _rows(position: Position) -> tuple[int, int]:
    # Compiled code checks no index, and a position read from text can hold any number of stones.
    if not isinstance(position, Kihin) or sum(position.cells) != STONES:
        raise ValueError(f"{position} is not a Kihin position with {STONES} stones.")
    board = board_of(position)
    return board.mine, board.theirs


def _order_score(position: Position, move: str) -> int:
    after = position.play(move).position
    if after.outcome:
        return UNLIMITED if after.outcome.winner is position.turn else -SURE
    return -outlook(*_rows(after))
