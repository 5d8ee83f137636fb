"""What is shown of Intermedium: the stacks, a path, and what is surrounded or falls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal, Self

from bot.games.events import Captured, CityTaken, Sown
from bot.games.intermedium import grid
from bot.games.intermedium.grid import CELLS, DIAGONALS, FILES, NAMES, RANKS, Direction
from bot.games.intermedium.rules import Intermedium
from bot.games.outcome import Outcome
from bot.games.position import Played
from bot.games.sides import Side

_TALLEST = 999
_ARROWS = {Direction.NW: "↖", Direction.NE: "↗", Direction.SW: "↙", Direction.SE: "↘"}


@dataclass(frozen=True, slots=True)
class IntermediumScene:
    """The board, numbered as in `grid`. As in `RowScene`, a field keeps its name and meaning."""

    heights: tuple[int, ...]
    turn: Side | None
    bottom: Side = Side.SOUTH
    winner: Side | None = None
    path: tuple[int, ...] = ()
    """The cell of the lifted stack, then each step."""
    held: int = 0
    """The pieces that a half-entered move has still to drop."""
    captured: tuple[int, ...] = ()
    """Stacks, which have left the `heights`, and the city."""
    besieged: tuple[int, ...] = ()
    kind: Literal["grid"] = "grid"
    choices: tuple[tuple[int, ...], ...] = ()
    """The path of the best move, and perhaps that of a worse one, to be marked."""

    def __post_init__(self) -> None:
        counts = (*self.heights, self.held)
        if len(self.heights) != len(NAMES) or min(counts) < 0 or max(counts) > _TALLEST:
            raise ValueError(f"not a height for each cell and the hand: {counts}")
        paths = self.path, *self.choices
        if not {*chain(*paths), *self.captured, *self.besieged} <= {*CELLS.values()}:
            raise ValueError("not cells of the grid")
        steps = (step for path in paths for step in pairwise(path))
        if any(to not in DIAGONALS[cell].values() for cell, to in steps) or not all(self.choices):
            raise ValueError(f"not paths: {paths}")
        if self.held and not self.path:
            raise ValueError("pieces are held, but no stack was lifted")

    @classmethod
    def of(
        cls, position: Intermedium, recent: Sequence[Played], bottom: Side, outcome: Outcome | None
    ) -> Self:
        path: list[str] = []
        fallen: set[str] = set()
        for event in chain.from_iterable(played.events for played in recent):
            if isinstance(event, Sown):
                path = [event.source, *event.path]
                fallen.difference_update(event.path)
            elif isinstance(event, Captured):
                fallen.update(event.cells)
            elif isinstance(event, CityTaken):
                fallen.add(event.city)
        # Once the game is over there is no strike left to warn of.
        besieged = [] if outcome else [cell for side in Side for cell in position.besieged(side)]
        return cls(
            heights=position.heights,
            turn=None if outcome else position.turn,
            bottom=bottom,
            winner=outcome.winner if outcome else None,
            path=tuple(CELLS[name] for name in path),
            captured=tuple(sorted(CELLS[name] for name in fallen)),
            besieged=tuple(besieged),
        )

    @classmethod
    def of_draft(cls, position: Intermedium, path: Sequence[int], bottom: Side) -> Self:
        """A half-entered move. `path` is the stack's cell, then the steps so far.

        Raises a `RulesError` unless `path` is a legal move or can still be made into one.
        """
        position.check_start_of(path)
        if held := position.heights[path[0]] - (len(path) - 1):
            dropped = position.dropped(path)
            return replace(cls.of(dropped, (), bottom, None), path=tuple(path), held=held)
        played = position.play(grid.notation(path))
        assert isinstance(played.position, Intermedium)
        after = cls.of(played.position, (played,), bottom, played.position.outcome)
        # The board is as the move would leave it, but the move has yet to be made.
        return replace(after, turn=position.turn, winner=None)

    def with_choices(self, moves: Sequence[str]) -> Self:
        paths = tuple(tuple(CELLS[name] for name in move.split("-")) for move in moves)
        return replace(self, choices=paths)

    def with_turn(self, turn: Side | None) -> Self:
        return replace(self, turn=turn)

    @property
    def next_cells(self) -> tuple[int, ...]:
        """Where the hand can step."""
        if not self.held:
            return ()
        return tuple(grid.next_steps(self.path, len(self.path) - 1 + self.held).values())


def square(cell: int, bottom: Side) -> tuple[int, int]:
    """The column and line of a cell of the grid, counted from the top left."""
    file, rank = divmod(cell, RANKS)
    return (file, RANKS - 1 - rank) if bottom is Side.SOUTH else (len(FILES) - 1 - file, rank)


def arrow(direction: Direction, bottom: Side) -> str:
    """The way that a step in `direction` points on the screen."""
    files, ranks = direction.value
    return _ARROWS[direction if bottom is Side.SOUTH else Direction((-files, -ranks))]
