"""Plays and values standard Kalah exactly.

The 400-move cap is ignored: a value is that of the game played out, as in the reference vectors,
and so the move count stays out of every table. No position can recur, because a move either banks
a seed or brings seeds nearer the store, and real games end hundreds of moves short of the cap.
"""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np

from bot.ai import endgames
from bot.ai.engines.engine import Choice
from bot.ai.engines.rows import pit_of
from bot.ai.kernels.kalah.transposition import ENTRIES, age, new_entries
from bot.ai.kernels.rows.indexing import ALL_SEEDS
from bot.ai.solvers.kalah.book import VALUES_FILE, Pits, pits_of, read_book
from bot.ai.solvers.kalah.search import OutOfNodes, Search
from bot.games.kalah import Kalah
from bot.games.position import Position
from bot.games.rows import NAMES, PITS

VARIETY_NODES = 100_000
"""What may be spent on each other move, to learn whether it is as good as the one found."""


class KalahSolver:
    """Solves Kalah, for one thread at a time. Without the table on disk it is only slower."""

    def __init__(self, cache_dir: Path, seeds: int) -> None:
        self._table = endgames.TableInUse(cache_dir, seeds, "kalah")
        self._book = read_book()
        self._values = {**read_book(VALUES_FILE), **self._book}
        self._entries = new_entries()
        self._search: Search | None = None
        self._searched: Pits | None = None
        self._earlier_nodes = self._aged_at = 0

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + (self._search.nodes if self._search else 0)

    def choose(self, position: Position, dice: Random) -> Choice:
        game = _standard(position)
        moves = _moves_by_pit(game)
        if len(moves) == 1:
            return Choice(next(game.legal_moves()), nodes=0)
        if best := self._book.get(pits_of(game)):
            return Choice(moves[dice.choice(best.pits)], nodes=0)
        search = self.search(game)
        take = search.best_take()
        found = search.known_to_reach(take)
        pit = next(
            pit
            for pit in dice.sample(search.legal, len(search.legal))
            if pit == found or search.reaches_within(VARIETY_NODES, pit, take)
        )
        return Choice(moves[pit], search.nodes)

    def values(self, position: Position, nodes: int | None = None) -> dict[str, int] | None:
        game = _standard(position)
        if game.turn is None:
            return {}
        search = self.search(game, nodes)
        try:
            return {move: self._worth(game, move, search) for move in game.legal_moves()}
        except OutOfNodes:
            return None

    def best_values(
        self, position: Position, nodes: int | None, including: Mapping[str, int | None]
    ) -> dict[str, int] | None:
        game = _standard(position)
        search, moves, banked = self.search(game, nodes), _moves_by_pit(game), _lead(game)
        best = self._values.get(pits_of(game))
        values = {moves[pit]: banked + best.lead for pit in best.pits} if best else {}
        try:
            for move in including.keys() - values.keys():
                known = including[move]
                values[move] = self._worth(game, move, search) if known is None else known
            if best is None:
                takes = {pit_of(move): search.take_for(v - banked) for move, v in values.items()}
                for pit, take in takes.items():
                    search.note_take_after(pit, take)
                take = search.best_take(max(takes.values(), default=None))
                if take not in takes.values():
                    values[moves[search.known_to_reach(take)]] = banked + search.lead(take)
        except OutOfNodes:
            return None
        return values

    def _worth(self, game: Kalah, move: str, search: Search) -> int:
        after = _standard(game.play(move).position)
        if after.turn and (best := self._values.get(pits_of(after))):
            return (_lead(after) + best.lead) * (1 if after.turn is game.turn else -1)
        return _lead(game) + search.lead(search.take_after(pit_of(move)))

    def search(self, position: Position, nodes: int | None = None) -> Search:
        """A search of an unfinished game with this solver's tables, and without the book."""
        pits, self._earlier_nodes = pits_of(_standard(position)), self.nodes
        # Otherwise the costly entries of games long over would never be evicted.
        if self._earlier_nodes - self._aged_at > ENTRIES and pits != self._searched:
            age(self._entries)
            self._aged_at = self._earlier_nodes
        table = np.frombuffer(self._table.current(), np.uint8)
        self._search, self._searched = Search(table, self._entries, pits, nodes), pits
        return self._search

    def forget(self) -> None:
        """Empty the hash table, so that the next search costs what it would in a new process."""
        self._entries.fill(0)
        self._aged_at = self.nodes


def _standard(position: Position) -> Kalah:
    """Refuse all but standard Kalah, because the kernels check no index."""
    if not isinstance(position, Kalah) or position.empty_capture or sum(position.cells) > ALL_SEEDS:
        raise ValueError(f"Only standard Kalah is solved, not {position}.")
    return position


def _moves_by_pit(game: Kalah) -> dict[int, str]:
    assert game.turn is not None
    return {pit: NAMES[cell] for pit, cell in enumerate(PITS[game.turn]) if game.cells[cell]}


def _lead(game: Kalah) -> int:
    assert game.turn is not None
    return game.score(game.turn) - game.score(game.turn.opponent)
