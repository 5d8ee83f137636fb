"""Plays and values standard Kalah exactly.

The 400-move cap is ignored: a value is that of the game played out, as in the reference vectors,
and so the move count stays out of every table. No position can recur, because a move either banks
a seed or brings seeds nearer the store, and real games end hundreds of moves short of the cap.
"""

from pathlib import Path
from random import Random

import numpy as np

from bot.ai.engines.engine import Choice
from bot.ai.kernels.kalah.endgame import Takes, build
from bot.ai.kernels.kalah.pits import ALL_SEEDS
from bot.ai.kernels.kalah.transposition import ENTRIES, age, new_entries
from bot.ai.solvers.kalah import endgame
from bot.ai.solvers.kalah.book import pits_of, read_book
from bot.ai.solvers.kalah.search import OutOfNodes, Search
from bot.games.kalah import Kalah
from bot.games.position import Position
from bot.games.rows import NAMES, PITS

STAND_IN_SEEDS = 14
"""The table that is built in memory while the wanted one is missing: 10 MB, under a second."""

VARIETY_NODES = 100_000
"""What may be spent on each other move, to learn whether it is as good as the one found."""


class KalahSolver:
    """For one thread at a time. It never builds the table on disk: `endgame.prepare` does."""

    def __init__(self, cache_dir: Path, seeds: int) -> None:
        self._table = _Table(cache_dir, seeds)
        self._book = read_book()
        self._entries = new_entries()
        self._search: Search | None = None
        self._nodes_since_ageing = 0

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
        banked = game.score(game.turn) - game.score(game.turn.opponent)
        search = self.search(game, nodes)
        try:
            return {
                move: banked + search.lead(search.take_after(pit))
                for pit, move in _moves_by_pit(game).items()
            }
        except OutOfNodes:
            return None

    def search(self, position: Position, nodes: int | None = None) -> Search:
        """A search of an unfinished game with this solver's tables, and without the book."""
        if self._search:
            self._nodes_since_ageing += self._search.nodes
        if self._nodes_since_ageing > ENTRIES:
            # Otherwise the costly entries of games long over would never be evicted.
            age(self._entries)
            self._nodes_since_ageing = 0
        pits = pits_of(_standard(position))
        self._search = Search(self._table.current(), self._entries, pits, nodes)
        return self._search

    def forget(self) -> None:
        """Empty the hash table, so that the next search costs what it would in a new process."""
        self._entries.fill(0)
        self._search, self._nodes_since_ageing = None, 0


class _Table:
    """The endgame table on disk while that is intact, and otherwise a small one in memory."""

    def __init__(self, cache_dir: Path, seeds: int) -> None:
        self._cache_dir = cache_dir
        self._seeds = seeds
        self._path = endgame.table_path(cache_dir, seeds)
        self._takes: Takes | None = None
        self._version: tuple[int, ...] | None = None

    def current(self) -> Takes:
        """The file is checked again only when it has changed, as a check reads all of it."""
        version = self._file_version()
        if self._takes is None or version != self._version:
            self._takes, self._version = self._load(), version
        return self._takes

    def _file_version(self) -> tuple[int, ...] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_ctime_ns

    def _load(self) -> Takes:
        if (mapped := endgame.load(self._cache_dir, self._seeds)) is not None:
            return np.frombuffer(mapped, np.uint8)
        takes = build(min(self._seeds, STAND_IN_SEEDS))
        takes.flags.writeable = False
        return takes


def _standard(position: Position) -> Kalah:
    """The kernels check no index, so nothing else may reach them."""
    if not isinstance(position, Kalah) or position.empty_capture or sum(position.cells) > ALL_SEEDS:
        raise ValueError(f"Only standard Kalah is solved, not {position}.")
    return position


def _moves_by_pit(game: Kalah) -> dict[int, str]:
    assert game.turn is not None
    return {pit: NAMES[cell] for pit, cell in enumerate(PITS[game.turn]) if game.cells[cell]}
