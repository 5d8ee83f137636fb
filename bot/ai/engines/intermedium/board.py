"""Converts Intermedium's positions and paths to and from the kernels' packed form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.ai.kernels.intermedium import rules
from bot.ai.kernels.intermedium.grid import NORTH, SOUTH, cell_at, file_and_rank
from bot.ai.kernels.intermedium.rules import MOVABLE, OCCUPIED, PIECE, PIECES, Ints
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.sides import Side

Path = tuple[int, ...]
"""The cell that is lifted and then each cell sown, as the kernels number them."""

BIG_CAPTURE = 4


def cells_of(mask: int) -> Iterator[int]:
    return (cell for cell in range(mask.bit_length()) if mask >> cell & 1)


@dataclass(frozen=True, slots=True, eq=False)
class PackedBoard:
    """A packed board, and the side to move."""

    board: Ints
    side: int

    @classmethod
    def of(cls, position: Intermedium) -> Self:
        rows = [[0] * rules.BOARD_SHAPE[1] for _ in Side]
        for square, height in enumerate(position.heights):
            side, cell = cell_at(*divmod(square, grid.RANKS))
            rows[side][cell] = height
            rows[side][OCCUPIED] |= (height > 0) << cell
            rows[side][MOVABLE] |= (height > 1) << cell
            rows[side][PIECES] += height
            rows[side][rules.PUBLISHED] = position.published
        return cls(np.array(rows, np.int64), SOUTH if position.turn is Side.SOUTH else NORTH)

    @property
    def movable(self) -> int:
        return int(self.board[self.side, MOVABLE])

    @property
    def occupied(self) -> int:
        return int(self.board[self.side, OCCUPIED])

    @property
    def longest_path(self) -> int:
        """In cells, for either side and for the rest of the game."""
        return int(self.board[:, PIECES].max()) + 1

    def height(self, cell: int) -> int:
        return int(self.board[self.side, cell])

    def passed(self) -> "PackedBoard":
        """The same board with the other side to move."""
        return PackedBoard(self.board, 1 - self.side)

    def after(self, path: Path) -> "PackedBoard":
        board = np.empty_like(self.board)
        rules.play(self.board, self.side, np.array(path, np.int64), board)
        return PackedBoard(board, 1 - self.side)

    def at_a_glance(self, path: Path) -> int:
        """The static evaluation, for its mover, of a path that doesn't win."""
        return -rules.evaluate(self.after(path).board, 1 - self.side)

    def to_a_beginner(self, path: Path) -> int:
        """A cruder evaluation, which counts only cells occupied and big captures."""
        after = self.after(path)
        taken = int(self.board[after.side, PIECES] - after.board[after.side, PIECES])
        return PIECE * (after.passed().occupied.bit_count() + taken * (taken >= BIG_CAPTURE))

    def path_in(self, cells: Ints) -> Path:
        """The path that a kernel wrote at the start of `cells`."""
        return tuple(cells[: self.height(cells[0]) + 1].tolist())

    def path_of(self, move: str) -> Path:
        return tuple(cell_at(*divmod(grid.CELLS[name], grid.RANKS))[1] for name in move.split("-"))

    def notation(self, path: Path) -> str:
        squares = (file_and_rank(self.side, cell) for cell in path)
        return grid.notation([file * grid.RANKS + rank for file, rank in squares])
