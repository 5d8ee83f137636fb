"""Plays and values Kalah or Classic exactly.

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
from bot.ai.solvers.kalah.book import Pits, book_file, pits_of, read_book, values_file
from bot.ai.solvers.kalah.search import OutOfNodes, Search
from bot.games.catalogue import CLASSIC, DEFAULT
from bot.games.position import Position
from bot.games.rows import SIX
from bot.games.sowing.rules import Sowing

VARIETY_NODES = 100_000
"""What may be spent on each other move, to learn whether it is as good as the one found."""


SOLVABLE = {"kalah": DEFAULT, "classic": CLASSIC}
"""By the name of their table and books."""


class KalahSolver:
    """Solves one of `SOLVABLE`, for one thread at a time. Without its table it is only slower."""

    def __init__(self, cache_dir: Path, seeds: int, name: str = "kalah") -> None:
        start = SOLVABLE[name].start
        assert isinstance(start, Sowing)
        self._start = start
        self._table = endgames.TableInUse(cache_dir, seeds, name)
        self._book = read_book(book_file(name))
        self._values = {**read_book(values_file(name)), **self._book}
        self._entries = new_entries()
        self._search: Search | None = None
        self._searched: Pits | None = None
        self._earlier_nodes = self._aged_at = 0

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + (self._search.nodes if self._search else 0)

    def choose(self, position: Position, dice: Random) -> Choice:
        game = self._checked(position)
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
        game = self._checked(position)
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
        game = self._checked(position)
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

    def _worth(self, game: Sowing, move: str, search: Search) -> int:
        after = self._checked(game.play(move).position)
        if after.turn and (best := self._values.get(pits_of(after))):
            return (_lead(after) + best.lead) * (1 if after.turn is game.turn else -1)
        return _lead(game) + search.lead(search.take_after(pit_of(move)))

    def search(self, position: Position, nodes: int | None = None) -> Search:
        """A search of an unfinished game with this solver's tables, and without the book."""
        pits, self._earlier_nodes = pits_of(self._checked(position)), self.nodes
        # Otherwise the costly entries of games long over would never be evicted.
        if self._earlier_nodes - self._aged_at > ENTRIES and pits != self._searched:
            age(self._entries)
            self._aged_at = self._earlier_nodes
        table = np.frombuffer(self._table.current(), np.uint8)
        either_row = self._start.ends_with_either_row
        self._search = Search(table, self._entries, pits, nodes, either_row=either_row)
        self._searched = pits
        return self._search

    def forget(self) -> None:
        """Empty the hash table, so that the next search costs what it would in a new process."""
        self._entries.fill(0)
        self._aged_at = self.nodes

    def _checked(self, position: Position) -> Sowing:
        """Refuse other rules and larger games, because the kernels check no index."""
        if (
            not isinstance(position, Sowing)
            or position.rules != self._start.rules
            or sum(position.cells) > ALL_SEEDS
        ):
            raise ValueError(f"This solver's rules are not those of {position}.")
        return position


def _moves_by_pit(game: Sowing) -> dict[int, str]:
    assert game.turn is not None
    return {
        pit: SIX.names[cell] for pit, cell in enumerate(SIX.pits[game.turn]) if game.cells[cell]
    }


def _lead(game: Sowing) -> int:
    assert game.turn is not None
    return game.lead(game.turn)
