"""Answers Intermedium's direct questions: is there a win, a capture, a way to save the city?"""

from collections.abc import Iterator

import numpy as np

from bot.ai.engines.intermedium.board import PackedBoard, Path, cells_of
from bot.ai.kernels.intermedium.grid import CITY, beside
from bot.ai.kernels.intermedium.routes import NODES_LEFT, new_work, route, winning_route


class Tactics:
    """Finds wins, captures and parries exactly, until its nodes run out. Then it finds none."""

    def __init__(self, nodes: int) -> None:
        self._allowed = nodes
        self._work = new_work(nodes)

    @property
    def nodes(self) -> int:
        return self._allowed - int(self._work[NODES_LEFT])

    def win(self, stacks: PackedBoard, node_limit: int | None = None) -> Path | None:
        """A path that takes the city or the last stacks, within `node_limit` nodes for each try."""
        cells = np.empty(stacks.longest_path, np.int64)
        limit = node_limit or self._allowed
        found = winning_route(self._work, stacks.board, stacks.side, limit, cells)
        return stacks.path_in(cells) if found else None

    def captures(self, stacks: PackedBoard, targets: int) -> Iterator[Path]:
        """One path for each stack that can strike and take all of `targets`, which may be none."""
        cells = np.empty(stacks.longest_path, np.int64)
        for source in cells_of(stacks.movable):
            if route(self._work, stacks.board, stacks.side, source, targets, self._allowed, cells):
                yield stacks.path_in(cells)

    def city_threat(self, stacks: PackedBoard) -> Path | None:
        """A path with which the side to move takes the city."""
        return next(self.captures(stacks, int(CITY[1 - stacks.side])), None)

    def parries(self, stacks: PackedBoard, threat: Path) -> Iterator[Path]:
        """Paths after which the enemy can't take the city, though it now could by `threat`.

        Nothing can block a path, so a parry must capture a piece that the threat relies on. If
        another threat remains, it must also capture one of that threat's, and so on.
        """
        enemy = stacks.passed()
        target_sets = [1 << cell for cell in _relied_on(enemy, threat)]
        for targets in target_sets:
            for path in self.captures(stacks, targets):
                after = stacks.after(path)
                if (remaining := self.city_threat(after)) is None:
                    yield path
                else:
                    larger = {targets | 1 << cell for cell in _relied_on(after, remaining)}
                    target_sets.extend(sorted(larger.difference(target_sets)))


def _relied_on(attacker: PackedBoard, threat: Path) -> Iterator[int]:
    """The stack that moves, the pieces already around the city, and those that it lands on."""
    defender = 1 - attacker.side
    walls = beside(int(CITY[defender]), defender)
    return cells_of((1 << threat[0] | walls | 1 << threat[-1]) & attacker.occupied)
