import pytest

from bot.games.events import Captured, CityTaken
from bot.games.intermedium import grid
from bot.games.intermedium.grid import CELLS, BadPath, Fault, MalformedPath
from bot.games.intermedium.rules import PUBLISHED, START, parse
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side

RINGED = "a2:2,c2:1,c4:1,c6:1,b5:1,d5:1,f1:1/c5:3,g9:2 s"


@pytest.mark.parametrize(
    "typed",
    [
        "c4-d5-e6-f5-e4",
        "C4 NE ne se sw",
        "c4d5e6f5e4",
        "ｃ４ ne, e6 → se sw",
        "c4–d5–e6–f5–e4",
        "c4:9931",
    ],
)
def test_a_path_can_be_typed_as_cells_or_directions(typed):
    assert START.read(typed) == "c4-d5-e6-f5-e4"


@pytest.mark.parametrize(
    ("position", "typed", "fault", "step"),
    [
        (START, "c7 se se se se", Fault.NOT_YOUR_STACK, 0),
        (START, "d5 ne ne", Fault.NOT_YOUR_STACK, 0),
        (parse(RINGED), "c2 ne", Fault.SINGLE_PIECE, 0),
        (START, "c4-d5-d6", Fault.NOT_DIAGONAL, 2),
        (START, "c4 ne ne sw se", Fault.STRAIGHT_BACK, 3),
        (START, "g4 nw ne ne", Fault.OFF_BOARD, 3),
        (START, "b3 nw nw nw", Fault.NOT_YOUR_STACK, 0),
        (START, "c4-c5-nw-nw-nw", Fault.NOT_DIAGONAL, 1),
        (START, "a2 se ne nw nw nw", Fault.TOO_LONG, 5),
        (START, "g4-h5", Fault.OFF_BOARD, 1),
        (parse("c8:3/g9:2 s"), "c8-b9-a10-b9", Fault.DEAD_END, 2),
        (START, "c4 ne ne", Fault.TOO_SHORT, 3),
        (START, "c4 ne ne se sw sw", Fault.TOO_LONG, 5),
    ],
)
def test_a_bad_path_names_the_step_and_the_rule(position, typed, fault, step):
    with pytest.raises(BadPath) as refusal:
        position.play(position.read(typed))
    assert (refusal.value.fault, refusal.value.step) == (fault, step)


def test_text_that_is_no_path_gets_a_legal_example():
    with pytest.raises(MalformedPath) as refusal:
        START.read("north-east")
    assert START.play(refusal.value.example).side is Side.SOUTH


def test_a_surrounded_stack_falls_only_to_a_strike():
    position = parse(RINGED)
    assert position.besieged(Side.NORTH) == [CELLS["c5"]]
    assert position.play("a2-b3-a4").all_of(Captured) == []
    assert position.play("a2-b1-c2").all_of(Captured) == [Captured(("c5",), 3)]


def test_a_published_strike_must_land_on_one_piece_next_to_its_victim():
    assert PUBLISHED.parse(RINGED).play("a2-b1-c2").all_of(Captured) == []
    assert PUBLISHED.parse(RINGED).play("a2-b3-c4").all_of(Captured) == [Captured(("c5",), 3)]
    assert PUBLISHED.parse(RINGED.replace("c4:1", "c4:2")).play("a2-b3-c4").all_of(Captured) == []


def test_a_piece_dropped_earlier_in_the_move_can_be_struck():
    played = parse("a6:5,c10:1,d9:1,e10:1/g9:2 s").play("a6-b5-c6-b7-a6-b5")
    assert played.all_of(CityTaken) == [CityTaken("d10")]
    assert played.position.outcome == Outcome(Side.SOUTH, Reason.CITY)


def test_a_side_with_no_stack_to_lift_loses():
    after = parse("a2:2/g9:1 s").play("a2-b3-c4").position
    assert after.outcome == Outcome(Side.SOUTH, Reason.NO_STACK)


def test_a_corner_is_offered_only_as_the_last_step():
    path = (CELLS["c8"], CELLS["b9"])
    assert CELLS["a10"] in grid.next_steps(path, 2).values()
    assert CELLS["a10"] not in grid.next_steps(path, 3).values()


def test_every_step_that_is_offered_can_be_completed():
    for cell in CELLS.values():
        for to in grid.next_steps((cell,), 9).values():
            assert grid.next_steps((cell, to), 9)


def test_a_stack_of_thirty_is_checked_and_counted_without_listing_its_paths():
    position = parse("d5:30/g9:2 s")
    assert position.count_moves() > 10**10
    move = next(position.legal_moves())
    assert position.play(move).position.score(Side.SOUTH) == 30
    assert position.read(grid.shorthand(position.read_path(move))) == move
