import pytest

from bot.games.intermedium import grid
from bot.games.sides import Side
from bot.render.layout import arrow, left_to_right, square


@pytest.mark.parametrize(
    ("pits", "bottom", "shown"),
    [
        ("FAC", Side.SOUTH, "ACF"),
        ("acf", Side.SOUTH, "fca"),
        ("ACF", Side.NORTH, "FCA"),
        ("fac", Side.NORTH, "acf"),
        ("", Side.SOUTH, ""),
    ],
)
def test_the_bottom_row_reads_forwards_and_the_top_row_backwards(pits, bottom, shown):
    assert left_to_right(iter(pits), bottom) == list(shown)


@pytest.mark.parametrize("bottom", Side)
def test_an_arrow_points_to_where_the_step_is_drawn(bottom):
    offsets = {"↖": (-1, -1), "↗": (1, -1), "↙": (-1, 1), "↘": (1, 1)}
    column, line = square(grid.CELLS["c4"], bottom)
    for direction, cell in grid.DIAGONALS[grid.CELLS["c4"]].items():
        across, down = offsets[arrow(direction, bottom)]
        assert square(cell, bottom) == (column + across, line + down)


def test_north_sees_the_grid_turned_right_round():
    assert [square(grid.CELLS["a1"], bottom) for bottom in Side] == [(0, 9), (6, 0)]
