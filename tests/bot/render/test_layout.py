import pytest

from bot.games.intermedium import grid
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.intermedium.scene import arrow, square
from bot.render.rows.scene import row


@pytest.mark.parametrize(
    ("side", "bottom", "shown"),
    [
        (Side.SOUTH, Side.SOUTH, "ABCDEF"),
        (Side.NORTH, Side.SOUTH, "fedcba"),
        (Side.SOUTH, Side.NORTH, "FEDCBA"),
        (Side.NORTH, Side.NORTH, "abcdef"),
    ],
)
def test_the_bottom_row_reads_forwards_and_the_top_row_backwards(side, bottom, shown):
    assert "".join(SIX.names[pit] for pit in row(SIX, side, bottom)) == shown


@pytest.mark.parametrize("bottom", Side)
def test_an_arrow_points_to_where_the_step_is_drawn(bottom):
    offsets = {"↖": (-1, -1), "↗": (1, -1), "↙": (-1, 1), "↘": (1, 1)}
    column, line = square(grid.CELLS["c4"], bottom)
    for direction, cell in grid.DIAGONALS[grid.CELLS["c4"]].items():
        across, down = offsets[arrow(direction, bottom)]
        assert square(cell, bottom) == (column + across, line + down)


def test_north_sees_the_grid_turned_right_round():
    assert [square(grid.CELLS["a1"], bottom) for bottom in Side] == [(0, 9), (6, 0)]
