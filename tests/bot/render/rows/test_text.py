import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.rows.scene import RowScene, row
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
    lifted=st.lists(st.sampled_from([*SIX.pits[Side.SOUTH], *SIX.pits[Side.NORTH]])).map(tuple),
    gained=COUNTS,
    captured=COUNTS,
)


def test_an_extra_turn_leaves_the_same_side_to_move():
    assert lines(scene(moves="C")) == [
        "        <-- North <--",
        "  f    e    d    c    b    a",
        " (4)  (4)  (4)  (4)  (4)  (4)",
        "",
        ".-North-.            .-South-.",
        "|   0   |         +1 |   1   |",
        "'-------'            '-------'",
        "          from  +1   +1   +1",
        " (4)  (4)  ( )  (5)  (5)  (5)",
        "  A    B    C    D    E    F",
        "    --> South to move -->",
    ]


def test_a_capture_with_north_at_the_bottom():
    assert lines(scene(D_CAPTURES, "D", Side.NORTH)) == [
        "        <-- South <--",
        "  F    E    D    C    B    A",
        " ( )  ( )  ( )  (3)  (5)  (2)",
        "     took from",
        ".-South-.            .-North-.",
        "|  16   | +7         |   7   |",
        "'-------'            '-------'",
        "     took",
        " (5)  ( )  (1)  (7)  ( )  (2)",
        "  a    b    c    d    e    f",
        "    --> North to move -->",
    ]


def test_the_winner_is_named_and_nobody_is_to_move():
    end = lines(scene(F_ENDS_IT, "F"))
    assert (end[0].strip(), end[-1].strip()) == ("<-- North <--", "--> South wins -->")


def test_the_inks_follow_the_marks():
    strokes = text_of(scene(D_CAPTURES, "D")).strokes

    def inked(ink):
        return [stroke.text for stroke in strokes if stroke.ink is ink and stroke.text]

    assert inked(Ink.LAST) == ["from"]
    assert inked(Ink.CAPTURE) == ["took", "+7", "took"]
    assert {"A", ".-South-.", "--> South -->"} <= {*inked(Ink.SOUTH)}
    assert {"a", ".-North-.", "<-- North to move <--"} <= {*inked(Ink.NORTH)}


def test_the_manual_shows_the_real_board():
    manual = (Path(__file__).parents[4] / "docs" / "notation.md").read_text("utf-8")
    assert f"```\n{text_of(scene(moves='D'))}\n```" in manual


@given(SCENES)
def test_any_board_fits_a_phone_at_one_height_and_shows_every_count(shown):
    board = lines(shown)
    assert all(line.isascii() and len(line) <= 30 for line in board)
    assert len(board) == 11
    top, near = shown.bottom.opponent, shown.bottom
    for line, side in ((board[2], top), (board[8], near)):
        counts = [int(count.strip() or 0) for count in re.findall(r"\((.*?)\)", line)]
        assert counts == [shown.cells[pit] for pit in row(SIX, side, near)]
    assert [*map(int, board[5].split("|")[1::2])] == [
        shown.cells[SIX.store[s]] for s in (top, near)
    ]
