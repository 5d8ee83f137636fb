"""Turns the compiled yes-or-no search into exact values and best moves, within a budget."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from bot.ai.kernels.kalah.endgame import Takes
from bot.ai.kernels.kalah.pits import play
from bot.ai.kernels.kalah.proof import OUT_OF_NODES, bound, guess_take
from bot.ai.kernels.kalah.transposition import Entries, remember
from bot.ai.kernels.rows.board import pack
from bot.ai.kernels.rows.indexing import index_of, seeds_in
from bot.ai.solvers.kalah.book import Pits

UNLIMITED = 1 << 62


class OutOfNodes(Exception):
    """The budget is spent. All that went into the hash table until then is still true."""


class Search:
    """The work on one position. A *take* is how many of the seeds in pits the mover gets."""

    def __init__(
        self, table: Takes, entries: Entries, pits: Pits, nodes: int | None, *, either_row: bool
    ) -> None:
        self._either_row = either_row
        self._table = table
        self._entries = entries
        self._mine, self._theirs = map(pack, pits)
        self.seeds = sum(map(sum, pits))
        self.legal = [pit for pit, seeds in enumerate(pits[0]) if seeds]
        self.nodes = 0
        """Positions expanded. Table look-ups are not counted."""
        self._limit = UNLIMITED if nodes is None else min(nodes, UNLIMITED)

    def lead(self, take: int) -> int:
        return take - (self.seeds - take)

    def take_for(self, lead: int) -> int:
        return (self.seeds + lead) // 2

    def best_take(self, at_least: int | None = None) -> int:
        """The most that the mover can take. `at_least` is what some move is known to take."""
        return self._take(self._mine, self._theirs, at_least)

    def note_take_after(self, pit: int, take: int) -> None:
        """Record what `pit` takes, which spares the search a proof that was made elsewhere."""
        mover, other, banked, again = self._play(pit)
        later = take - banked if again else self.seeds - take
        remember(self._entries, int(index_of(mover, other)), later, later, UNLIMITED)

    def can_take(self, take: int) -> bool:
        """Whether the mover takes at least so many, which is far cheaper than `best_take`."""
        return self._bound(self._mine, self._theirs, take) >= take

    def take_after(self, pit: int) -> int:
        mover, other, banked, again = self._play(pit)
        take = self._take(mover, other)
        return banked + take if again else self.seeds - take

    def known_to_reach(self, take: int) -> int:
        """A pit that achieves `take`. Cheap after `best_take`, whose proof is in the hash table."""
        allowance = 0
        while True:
            for pit in self.legal:
                if self.reaches_within(allowance, pit, take):
                    return pit
            if self.nodes >= self._limit:
                raise OutOfNodes
            # The proof was evicted from the hash table, so some of it is done again.
            allowance = 2 * allowance + 1

    def reaches_within(self, nodes: int, pit: int, take: int) -> bool:
        """Whether so many more nodes prove that `pit` takes at least `take`."""
        with self._node_limit(nodes):
            return self.reaches(pit, take)
        return False

    def reaches(self, pit: int, take: int) -> bool:
        mover, other, banked, again = self._play(pit)
        if again:
            return banked + self._bound(mover, other, take - banked) >= take
        return self.seeds - self._bound(mover, other, self.seeds - take + 1) >= take

    def _play(self, pit: int) -> tuple[int, int, int, bool]:
        # Uncompiled, `play` gives NumPy's integers, which overflow and are not JSON.
        mover, other, banked, again = play(self._mine, self._theirs, pit)
        return int(mover), int(other), int(banked), again

    @contextmanager
    def _node_limit(self, nodes: int) -> Iterator[None]:
        """Abandon the block once it has searched `nodes` more."""
        limit, self._limit = self._limit, min(self.nodes + nodes, self._limit)
        try:
            with suppress(OutOfNodes):
                yield
        finally:
            self._limit = limit

    def _take(self, mine: int, theirs: int, at_least: int | None = None) -> int:
        """MTD(f): ask about one target after another, until the two bounds meet."""
        least, most = at_least or 0, seeds_in(mine) + seeds_in(theirs)
        guess = guess_take(mine, theirs) if at_least is None else at_least
        while least < most:
            target = max(guess, least + 1)
            guess = self._bound(mine, theirs, target)
            least, most = (guess, most) if guess >= target else (least, guess)
        return least

    def _bound(self, mine: int, theirs: int, target: int) -> int:
        nodes_left = np.array([self._limit - self.nodes], np.int64)
        memory = self._table, self._entries, nodes_left
        answer = bound(self._either_row, *memory, mine, theirs, target)
        self.nodes = self._limit - int(nodes_left[0])
        if answer == OUT_OF_NODES:
            raise OutOfNodes
        return answer
