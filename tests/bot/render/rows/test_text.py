from hypothesis import given
from hypothesis import strategies as st

from bot.games.rows import PITS
from bot.games.sides import Side
from bot.render.rows.scene import RowScene
from bot.render.scenes import text_of
from bot.render.text import Ink
from tests.bot.render.boards import D_CAPTURES, F_ENDS_IT, scene
from tests.bot.render.looking import lines

COUNTS = st.tuples(*[st.integers(0, 72)] * 14)
SCENES = st.builds(
    RowScene,
    cells=COUNTS,
    turn=st.sampled_from([*Side, None]),
    bottom=st.sampled_from(Side),
    lifted=st.lists(st.sampled_from([*PITS[Side.SOUTH], *PITS[Side.NORTH]])).map(tuple),
    gained=COUNTS,
    captured=COUNTS,
)


def test_an_extra_turn_leaves_the_same_side_to_move():
    assert lines(scene(moves="C")) == [
        "    f   e   d   c   b   a",
        "+--------------------------+",
        "|   4   4   4   4   4   4  |",
        "| N  0               S  1+ |",
        "|   4   4   0   5+  5+  5+ |",
        "+--------------------------+",
        ">>  A   B  (C)  D   E   F <<",
    ]


def test_a_capture_with_north_at_the_bottom():
    assert lines(scene(D_CAPTURES, "D", Side.NORTH)) == [
        "    F   E  (D)  C   B   A",
        "+--------------------------+",
        "|   0   0*  0   3   5   2  |",
        "| S 16*              N  7  |",
        "|   5   0*  1   7   0   2  |",
        "+--------------------------+",
        ">>  a   b   c   d   e   f <<",
    ]


def test_nobody_is_to_move_at_the_end():
    assert ">" not in str(text_of(scene(F_ENDS_IT, "F")))


def test_the_inks_follow_the_marks():
    strokes = text_of(scene(D_CAPTURES, "D")).strokes

    def inked(ink):
        return "".join(stroke.text for stroke in strokes if stroke.ink is ink).replace(" ", "")

    assert inked(Ink.LAST) == "(D)"
    assert inked(Ink.CAPTURE) == "0*16*0*"
    assert inked(Ink.SOUTH) == "SABCEF"
    assert inked(Ink.NORTH) == ">>fedcba<<N"


@given(SCENES)
def test_any_board_is_ascii_that_fits_a_phone(shown):
    assert str(text_of(shown)).isascii()
    assert max(map(len, lines(shown))) <= 30
    assert len({len(line) for line in lines(shown)[1:-1]}) == 1
