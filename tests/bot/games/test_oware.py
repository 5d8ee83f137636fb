import json
from pathlib import Path

import pytest

from bot.games.catalogue import NAMES, VARIANTS, current, find_variant
from bot.games.errors import UnknownVariant
from bot.games.events import Captured, Sown, Spared
from bot.games.outcome import Outcome, Reason
from bot.games.oware import MustFeed, parse
from bot.games.sides import Side

OWARE, OLD = VARIANTS["oware"], VARIANTS["oware:any-repetition"]
STARVED = "EbFeEcCaBeDaEaFbCdFcEdDeEfDaAcCfDeFbEdAfCcAeFdDfEeFfAaBbCcDdEeF"
"""Its last move empties South's row and repeats a position."""
RECORDS = Path(__file__).parents[4] / "shared" / "records" / "oware-playstrategy.json"


def test_a_lap_skips_both_stores_and_its_own_pit():
    [sown] = parse("12,0,0,0,0,0,0/4,4,4,4,4,4,0 s").play("A").all_of(Sown)
    assert "".join(sown.path) == "BCDEFabcdefB"


def test_twos_and_threes_are_captured_back_to_the_first_pit_that_is_neither():
    played = parse("0,0,0,0,0,4,0/1,4,1,2,9,9,0 s").play("F")
    assert played.all_of(Captured) == [Captured(("d", "c"), 5)]


def test_a_move_that_would_take_everything_takes_nothing():
    played = parse("9,0,0,0,0,2,0/1,2,0,0,0,0,0 s").play("F")
    assert (played.events[1:], played.position.score(Side.SOUTH)) == ((Spared(5),), 0)


def test_an_empty_row_must_be_fed():
    with pytest.raises(MustFeed) as refusal:
        parse("1,0,0,0,2,1,22/0,0,0,0,0,0,22 s").play("A")
    assert refusal.value.legal == ("E", "F")


def test_a_side_that_cannot_feed_keeps_its_seeds():
    after = parse("3,0,0,0,0,0,22/0,0,0,0,0,1,22 n").play("f").position
    assert str(after) == "0,0,0,0,0,0,26/0,0,0,0,0,0,22 -"
    assert after.outcome == Outcome(Side.SOUTH, Reason.CANNOT_FEED)


def test_a_position_that_comes_round_again_ends_the_game():
    position = parse("0,0,0,0,0,1,23/0,0,0,0,0,1,23 s")
    for move in "FfAaBbCcDdEe":
        position = position.play(move).position
    assert position.outcome == Outcome(None, Reason.REPETITION)


def test_a_repetition_with_an_empty_row_ends_only_a_game_under_the_old_rule():
    assert list(OWARE.after(STARVED).legal_moves()) == ["f"]
    assert OWARE.after(STARVED + "f").outcome.reason is Reason.REPETITION
    assert OLD.after(STARVED).outcome == Outcome(None, Reason.REPETITION)


def test_nobody_can_pick_the_old_rule():
    assert OLD not in NAMES.values()
    with pytest.raises(UnknownVariant):
        find_variant(OLD.id)
    assert current(OLD) is OWARE
    assert all(current(variant) is variant for variant in NAMES.values())


@pytest.mark.skipif(not RECORDS.exists(), reason="PlayStrategy's games are not part of the project")
def test_playstrategys_games_have_their_recorded_winners():
    games = json.loads(RECORDS.read_text("utf-8"))
    winners = [OWARE.after(game["moves"].split()).outcome.winner or "draw" for game in games]
    assert winners == [game["winner"] for game in games]
