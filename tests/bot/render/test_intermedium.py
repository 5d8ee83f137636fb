from dataclasses import replace

import pytest

from bot.games.intermedium import grid
from bot.games.intermedium import rules as intermedium
from bot.games.intermedium.grid import CELLS, BadPath
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.render.intermedium import background
from bot.render.intermedium.scene import IntermediumScene
from bot.render.packing import pack, unpack
from bot.render.scenes import png_of, scene_of
from tests.bot.render.looking import change, grey, lines, middle

SIEGE = intermedium.parse("a2:2,c4:1,d3:1,d5:1,e4:1/d4:3,g9:12 s")
STRIKE = "a2-b3-c4"
TOWER = intermedium.parse("c4:44/a7:4 s")
BARE = replace(scene_of(TOWER), heights=(0,) * 70)


def cells(names):
    return tuple(CELLS[name] for name in names.split("-"))


def after(position, move, bottom=Side.SOUTH):
    played = position.play(move)
    return scene_of(played.position, [played], bottom)


def standing(name, height, bottom=Side.SOUTH):
    heights = tuple(height * (cell == CELLS[name]) for cell in range(70))
    return replace(BARE, heights=heights, bottom=bottom)


def test_a_capture_as_text():
    assert lines(after(SIEGE, STRIKE)) == [
        "        [North] to move",
        "             |^^^| city",
        "10 .   .   . |_n_| .   .   .",
        "9  .   .   .   .   .   .  [12]",
        "8  .   .   .   .   .   .   .",
        "7  .   .   .   .   .   .   .",
        "6  .   .   .   .   .   .   .",
        "5  .   .   .  (1)  .   .   .",
        "4  .   .  (2)+ x  (1)  .   .",
        "3  .  (1)+ .  (1)  .   .   .",
        "2 from .   .   .   .   .   .",
        "1  .   .   . |^^^| .   .   .",
        "             |_n_| city",
        "   a   b   c   d   e   f   g",
        "            (South)",
        "+ a2 > b3 > c4",
        "x captured d4",
    ]


def test_the_text_turns_round_with_its_coordinates():
    turned = lines(scene_of(SIEGE, bottom=Side.NORTH))
    assert turned[0].strip() == "(South) to move"
    assert turned[5] == "4  .   .  (1) [3]!(1)  .   ."
    assert turned[13] == "   g   f   e   d   c   b   a"
    assert turned[-1] == "! surrounded: d4"


def test_a_stack_on_a_city_stands_between_its_walls():
    board = lines(scene_of(intermedium.parse("d1:3/d10:2 s")))
    assert board[1:3] == ["             |^^^| city", "10 .   .   . |[2]| .   .   ."]
    assert board[11:13] == ["1  .   .   . |(3)| .   .   .", "             |_n_| city"]


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("height", [1, 44])
def test_no_wall_or_mark_hides_a_stack(height, bottom):
    everywhere = tuple(CELLS.values())
    crowded = replace(BARE, heights=(height,) * 70, besieged=everywhere, bottom=bottom)
    board = "\n".join(lines(crowded))
    assert (board.count(f"({height})"), board.count(f"[{height}]")) == (35, 35)
    assert max(map(len, lines(crowded))) <= 30


def test_a_taken_city_is_marked_though_nothing_stood_on_it():
    siege = intermedium.parse("a6:2,c8:1,c10:1,d9:1,e10:1/g9:2 s")
    assert scene_of(siege).besieged == cells("d10")
    won = after(siege, "a6-b7-c8")
    assert (won.captured, won.besieged, won.winner) == (cells("d10"), (), Side.SOUTH)
    assert lines(won)[14].strip() == "(South) wins"
    assert "|_x_|" in lines(won)[2]


def test_a_resignation_ends_the_turn_and_the_warnings():
    end = scene_of(SIEGE, outcome=Outcome(Side.NORTH, Reason.RESIGNED))
    assert (end.turn, end.winner, end.besieged) == (None, Side.NORTH, ())


def test_a_draft_offers_only_steps_that_can_be_completed():
    draft = IntermediumScene.of_draft(intermedium.parse("c8:3/g9:2 s"), cells("c8-b9"), Side.SOUTH)
    assert (draft.held, set(draft.next_cells)) == (2, set(cells("a8-c10")))
    assert lines(draft)[2:5] == [
        "10 .   .   ? |_n_| .   .   .",
        "9  .  (1)+ .   .   .   .  [2]",
        "8  ?   .  from .   .   .   .",
    ]
    assert lines(draft)[-2:] == ["+ c8 > b9", "? next: a8 c10, 2 left"]


def test_a_complete_draft_shows_the_board_that_the_move_would_leave():
    draft = IntermediumScene.of_draft(SIEGE, cells(STRIKE), Side.SOUTH)
    assert (draft.captured, draft.heights) == (cells("d4"), SIEGE.play(STRIKE).position.heights)
    assert (draft.turn, draft.next_cells, draft.besieged) == (Side.SOUTH, (), ())
    assert lines(draft)[8] == "4  .   .  (2)+ x  (1)  .   ."
    assert lines(draft)[-1] == "x captures d4"


def test_a_draft_does_not_warn_of_a_siege_that_its_capture_lifts():
    siege = intermedium.parse("a2:2,c4:1,d3:1,d5:1,e4:1/d4:3,e3:1,e5:1,f4:1,g9:2 s")
    assert cells("e4")[0] in scene_of(siege).besieged
    assert IntermediumScene.of_draft(siege, cells(STRIKE), Side.SOUTH).besieged == ()


def test_a_draft_that_does_not_strike_captures_nothing():
    draft = IntermediumScene.of_draft(SIEGE, cells("a2-b1-c2"), Side.SOUTH)
    assert (draft.captured, draft.besieged) == ((), cells("d4"))


def test_an_illegal_draft_is_refused():
    with pytest.raises(BadPath):
        IntermediumScene.of_draft(SIEGE, cells("a2-b3-a2"), Side.SOUTH)


@pytest.mark.parametrize("steps", [0, 1, 30, 44])
def test_the_tallest_stack_can_be_drafted(steps):
    path = next(grid.completions(cells("c4"), 44))[: steps + 1]
    draft = IntermediumScene.of_draft(TOWER, path, Side.NORTH)
    assert max(map(len, lines(draft))) <= 30
    assert len(pack(draft)) < 320
    assert png_of(unpack(pack(draft))) == png_of(draft)


@pytest.mark.parametrize(("bottom", "corner"), [(Side.SOUTH, (112, 659)), (Side.NORTH, (688, 169))])
def test_the_picture_turns_round(bottom, corner):
    box = change(replace(BARE, bottom=bottom), standing("a2", 4, bottom))
    assert middle(box) == pytest.approx(corner, abs=6)


def test_a_stack_that_can_move_is_bigger_than_a_single_piece():
    single, pile = (change(BARE, standing("c4", height)) for height in (1, 2))
    assert pile[3] - pile[1] > 1.4 * (single[3] - single[1])


def test_souths_stacks_are_round_and_norths_square():
    def corner(name):
        x, y = background.centre(CELLS[name], Side.SOUTH)
        return grey(standing(name, 4)).getpixel((x + 24, y - 28))

    assert corner("c4") - corner("c5") > 60


def test_each_mark_looks_different_without_colour():
    pile = standing("c4", 2)
    marked = [
        {},
        {"besieged": cells("c4")},
        {"captured": cells("c4")},
        {"path": cells("c4-d5-e4-d3-c4")},
        {"path": cells("c4-d3-e4-d5-c4")},
        {"path": cells("d5-c4")},
        {"path": cells("d5-c4"), "held": 2},
        {"path": cells("d5-c4"), "held": 3},
        {"turn": Side.NORTH},
        {"turn": None},
        {"turn": None, "winner": Side.SOUTH},
        {"turn": None, "winner": Side.NORTH},
    ]
    assert len({grey(replace(pile, **marks)).tobytes() for marks in marked}) == len(marked)


@pytest.mark.parametrize(
    "bad",
    [{"heights": (1,)}, {"path": (0, 69)}, {"captured": (70,)}, {"besieged": (-1,)}, {"held": 1}],
)
def test_a_scene_that_could_not_be_drawn_is_refused(bad):
    with pytest.raises(ValueError, match=r"not |no stack"):
        replace(BARE, **bad)
