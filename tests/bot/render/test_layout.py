import pytest

from bot.games.sides import Side
from bot.render.layout import left_to_right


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
