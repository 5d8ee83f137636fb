from dataclasses import replace

import pytest

from bot.games.catalogue import find_variant
from bot.games.errors import EmptyPit, MalformedMove, WrongRow
from bot.games.events import Captured, ExtraTurn, Sown, Swept
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from tests.steps import KALAH


def test_a_last_seed_in_the_store_earns_another_move():
    played = KALAH.start.play("C")
    assert played.events == (Sown("C", ("D", "E", "F", "S")), ExtraTurn())
    assert played.position.turn is Side.SOUTH


def test_thirteen_seeds_lap_into_their_own_pit_and_capture():
    played = KALAH.parse("13,0,0,0,0,0,0/1,1,1,1,1,2,0 s").play("A")
    assert str(played.position) == "0,1,1,1,1,1,5/2,2,2,2,2,0,0 n"
    assert played.all_of(Captured) == [Captured(("A", "f"), 4)]


def test_a_seed_facing_an_empty_pit_stays():
    played = KALAH.parse("1,0,0,0,0,0,0/1,0,0,0,0,0,0 s").play("A")
    assert str(played.position) == "0,1,0,0,0,0,0/1,0,0,0,0,0,0 n"


def test_emptying_your_own_row_does_not_end_the_game():
    played = KALAH.parse("0,0,0,0,0,2,0/0,0,0,0,0,3,0 s").play("F")
    assert played.position.turn is Side.NORTH


def test_an_extra_turn_with_an_empty_row_ends_the_game_with_a_sweep():
    played = KALAH.parse("0,0,0,0,0,1,5/0,0,0,0,0,3,2 s").play("F")
    assert played.events[1:] == (Swept(south=0, north=3),)
    assert played.position.outcome == Outcome(Side.SOUTH, Reason.EMPTY_ROW)


def test_move_400_ends_the_game_with_a_sweep():
    after = replace(KALAH.start, moves_made=399).play("A").position
    assert str(after) == "0,0,0,0,0,0,24/0,0,0,0,0,0,24 -"
    assert after.outcome == Outcome(None, Reason.MOVE_CAP)


def test_play_goes_on_after_the_result_is_decided():
    after = KALAH.parse("1,1,0,0,0,1,24/1,0,0,0,0,0,20 s").play("F").position
    assert (after.decided_for, after.turn) == (Side.SOUTH, Side.SOUTH)


@pytest.mark.parametrize("typed", ["c", "C", " c ", "Ｃ", "ｃ", "3", "３", "c\u200b"])
def test_a_typed_pit_means_the_movers_own(typed):
    assert KALAH.start.read(typed) == "C"
    assert KALAH.start.play("A").position.read(typed) == "c"


@pytest.mark.parametrize(
    ("move", "error"),
    [("C", EmptyPit), ("a", WrongRow), ("S", MalformedMove), ("", MalformedMove)],
)
def test_a_refused_move_lists_the_legal_ones(move, error):
    with pytest.raises(error) as refusal:
        KALAH.start.play("C").position.play(move)
    assert refusal.value.legal == ("A", "B", "D", "E", "F")


def test_with_empty_capture_a_lone_seed_is_banked():
    played = find_variant("kalah:empty-capture").parse("1,0,0,0,0,1,0/1,0,0,0,0,0,0 s").play("A")
    assert played.all_of(Captured) == [Captured(("B",), 1)]


@pytest.mark.parametrize(
    ("typed", "variant"),
    [
        ("kalah:seeds=4", "kalah"),
        ("kalah6", "kalah:seeds=6"),
        ("kalah:seeds=4,empty-capture", "kalah:empty-capture"),
        ("kalah:empty-capture,seeds=5", "kalah:seeds=5,empty-capture"),
    ],
)
def test_each_set_of_options_has_one_id(typed, variant):
    assert find_variant(typed).id == variant
