from dataclasses import replace

import pytest

from bot.games import kihin
from bot.games.outcome import Outcome, Reason
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.kihin.picture import BOTTOM, TOP
from bot.render.scenes import png_of, scene_of
from tests.bot.render.looking import change, grey, lines, middle

EMPTY_CUP_AT_B = "5,0,5,5,-,5,0/4,4,4,4,4,4,0 s"


def after(*moves, bottom=Side.SOUTH):
    history = kihin.VARIANTS[0].replay(moves)
    return scene_of(history[-1].position, history[-1:], bottom)


def offered(shown):
    return "".join(name for name in "ABCDEFabcdef" if shown.is_on_offer(SIX.cells[name]))


def test_a_move_that_pays_the_opponent():
    assert lines(after("E", "c")) == [
        r"    <-- North to move <--",
        r"  f    e    d    c    b    a",
        r"\_4_/\_4_/\_4_/ gap \___/\_5_/",
        r"               from  -5   +1",
        r".-North-.            .-South-.",
        r"|   5   | +5      +1 |   1   |",
        r"'-------'            '-------'",
        r"                     to   +1",
        r"\_5_/\_5_/\_5_/\_5_/\___/\_6_/",
        r"  A    B    C    D    E    F",
        r"        --> South -->",
    ]


def test_with_north_at_the_bottom_the_cup_travels_up():
    turned = lines(after("E", "c", bottom=Side.NORTH))
    assert (turned[3], turned[7]) == (" +1   to", " +1   -5  from")


def test_choosing_the_gap_moves_no_cup():
    assert lines(after("E"))[7:9] == ["", r"\_5_/\_5_/\_5_/\_5_/ gap \_5_/"]


def test_level_cups_harvest_nothing():
    played = kihin.parse("-,1,2,1,1,1,9/1,1,1,3,1,2,9 s").play("f")
    level = scene_of(played.position, [played])
    assert (level.cut(SIX.cells["C"]), level.cut(SIX.cells["d"]), level.cut(SIX.cells["B"])) == (
        "=",
        "=",
        "",
    )


def test_souths_row_is_undecided_until_the_gap_is_chosen():
    start = scene_of(kihin.START)
    assert lines(start)[8] == r"\_?_/" * 6
    shuffled = replace(kihin.START, cells=(0, *kihin.START.cells[:5], *kihin.START.cells[6:]))
    assert png_of(scene_of(shuffled)) == png_of(start)


def test_only_the_opponents_filled_cups_are_on_offer():
    assert offered(scene_of(kihin.START)) == "ABCDEF"
    assert offered(after("E")) == "abcdef"
    assert offered(after("E", "c")) == "ABCDF"
    assert not offered(scene_of(kihin.START, outcome=Outcome(Side.SOUTH, Reason.RESIGNED)))


def test_the_letters_on_offer_stand_out_in_the_picture():
    live = after("E")
    over = replace(live, rows=replace(live.rows, turn=None))
    x, y = TOP.letter(0)
    beside_the_letter = x + 22, y
    assert grey(over).getpixel(beside_the_letter) - grey(live).getpixel(beside_the_letter) > 60


def test_the_gap_is_dark_and_an_empty_cup_is_pale():
    picture = grey(scene_of(kihin.parse(EMPTY_CUP_AT_B)))
    assert picture.getpixel(BOTTOM.pit(1)) - picture.getpixel(BOTTOM.pit(4)) > 70


def test_the_arrow_runs_from_the_gap_to_the_moved_cup():
    moved = after("A", "a")
    left, top, right, bottom = change(replace(moved, rows=replace(moved.rows, lifted=())), moved)
    assert (right, top) == pytest.approx(TOP.pit(0), abs=30)
    assert (left, bottom) == pytest.approx(BOTTOM.pit(0), abs=50)


def test_the_compared_cups_are_marked_together():
    paid = after("E", "c")
    box = change(replace(paid, compared=()), paid)
    assert middle(box)[0] == pytest.approx(BOTTOM.pit(4)[0], abs=5)
    assert box[1] < TOP.pit(1)[1] < BOTTOM.pit(4)[1] < box[3]
    assert paid.rows.captured[SIX.store[Side.NORTH]] == 5


@pytest.mark.parametrize("bad", [{"gap": 6}, {"gap": 14}, {"compared": (0,)}, {"compared": (0, 1)}])
def test_a_scene_that_could_not_be_drawn_is_refused(bad):
    with pytest.raises(ValueError, match="not "):
        replace(after("E"), **bad)
