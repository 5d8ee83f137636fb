import pytest

from bot.games import kihin
from bot.games.errors import MalformedPosition, WrongRow
from bot.games.events import Compared, CupMoved, GapChosen, Sown
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side


def test_north_opens_by_choosing_the_gap():
    played = kihin.START.play(kihin.START.read("3"))
    assert (played.side, played.events) == (Side.NORTH, (GapChosen("C"),))
    assert str(played.position) == "5,5,-,5,5,5,0/4,4,4,4,4,4,0 s"


def test_the_surplus_goes_to_the_row_that_the_fuller_cup_stands_in_whoever_moved():
    played = kihin.parse("1,1,1,1,6,1,0/-,1,0,0,0,0,0 n").play("A")
    assert played.events == (
        CupMoved("A", "a"),
        Sown("a", ("b",)),
        Compared(("b", "E"), (2, 6), Side.SOUTH, 4),
    )
    assert str(played.position) == "-,1,1,1,2,1,4/0,2,0,0,0,0,0 s"


@pytest.mark.parametrize(
    "before", ["3,3,3,3,3,-,0/1,3,3,3,3,3,0 s", "3,3,3,3,-,3,0/1,3,3,3,3,3,0 s"]
)
def test_ending_in_the_store_or_facing_the_gap_compares_nothing_and_earns_no_extra_turn(before):
    played = kihin.parse(before).play("a")
    assert (played.all_of(Compared), played.position.turn) == ([], Side.NORTH)


def test_a_lap_is_twelve_and_feeds_the_moved_cup():
    [sown] = kihin.parse("-,0,0,0,0,0,0/0,0,12,0,0,0,0 s").play("c").all_of(Sown)
    assert "".join(sown.path) == "BCDEFSabdefA"


def test_a_move_can_hand_the_opponent_the_game_with_no_sweep():
    after = kihin.parse("-,0,0,0,0,0,20/1,0,0,0,5,0,23 s").play("a").position
    assert after.outcome == Outcome(Side.NORTH, Reason.MAJORITY)
    assert str(after) == "0,1,0,0,0,0,20/-,0,0,0,1,0,27 -"


def test_only_the_opponents_full_cups_can_be_taken():
    position = kihin.parse("-,1,1,1,1,1,0/0,1,1,1,1,1,0 s")
    with pytest.raises(WrongRow):
        position.play("B")
    with pytest.raises(kihin.EmptyCup):
        position.play("a")


@pytest.mark.parametrize(
    "text",
    [
        "5,5,5,5,5,5,0/4,4,4,4,4,4,0 s",
        "5,5,5,5,5,5,-/4,4,4,4,4,4,0 s",
        "-,5,5,5,5,5,0/4,4,4,4,4,4,0 n",
    ],
)
def test_the_gap_is_one_hollow_in_the_movers_row(text):
    with pytest.raises(MalformedPosition):
        kihin.parse(text)
