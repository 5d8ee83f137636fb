"""What an Intermedium position is measured by."""

from bot.ai.teaching.points import Kind, Measure
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Position
from bot.games.sides import Side


def measures(_position: Position, _side: Side) -> list[Measure]:
    return [
        Measure(Kind.HOLDS_GATES, _gates_held),
        Measure(Kind.ADVANCES, _pieces_across),
        Measure(Kind.KEEPS_STACKS, lambda at, side: len(_grid(at).movable(side))),
        Measure(Kind.COVERS_CELLS, lambda at, side: len(_grid(at).stacks(side))),
    ]


def _grid(position: Position) -> Intermedium:
    assert isinstance(position, Intermedium)
    return position


def _gates_held(position: Position, side: Side) -> int:
    gates = grid.NEIGHBOURS[grid.CITY[side.opponent]]
    return sum(_grid(position).heights[cell] > 0 for cell in gates)


def _pieces_across(position: Position, side: Side) -> int:
    """That side's pieces in the opponent's half."""
    board = _grid(position)
    is_north = {cell: cell % grid.RANKS >= grid.RANKS // 2 for cell in board.stacks(side)}
    return sum(board.heights[c] for c, north in is_north.items() if north == (side is Side.SOUTH))
