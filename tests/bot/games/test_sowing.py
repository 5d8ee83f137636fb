"""House rules, and the rules that Kalah lacks."""

from dataclasses import replace
from random import Random

import pytest

from bot.games.catalogue import VARIANTS, find_variant, from_short_id, short_id
from bot.games.errors import ClashingRules, Flaw, ImpossiblePosition, NoSuchRule, UnknownVariant
from bot.games.events import Captured, Collected, Swept, TuzdykMade
from bot.games.outcome import Outcome, Reason
from bot.games.position import Line
from bot.games.records.notation import BadRecord, WrongLanding
from bot.games.records.reading import read_position, read_record
from bot.games.records.writing import write_record
from bot.games.sides import Side
from tests.steps import KALAH

BASIC, MANGALA, TOGYZ = (VARIANTS[game] for game in ("basic", "mangala", "togyzkumalak"))
PLAYOK = "1. 76(10) 76(10) 2. 99 12 3. 78 57 4. 89(24) 25(22) 5. 91X"


@pytest.mark.parametrize(
    ("typed", "variant"),
    [
        ("Classic", "kalah:either-row"),
        ("gamepigeon", "kalah:either-row"),
        ("classic:seeds=6", "kalah:seeds=6,either-row"),
        ("kalah:either-row,no-capture,seeds=3", "kalah:seeds=3,no-capture,either-row"),
        ("kalah-no-capture", "kalah:no-capture"),
        ("kalah6-empty-capture", "kalah:seeds=6,empty-capture"),
        ("Kalah (6 seeds, no captures)", "kalah:seeds=6,no-capture"),
        ("ｋａｌａｈ：ｓｅｅｄｓ＝５", "kalah:seeds=5"),
        ("kalah finisher takes, shuffled", "kalah:finisher-takes,shuffled"),
        ("kalah:no-capture,no-capture", "kalah:no-capture"),
        ("ベーシック", "basic"),
        ("basic:seeds=4", "basic"),
        ("mancala", "kalah"),
    ],
)
def test_a_variant_is_found_however_it_is_typed(typed, variant):
    assert find_variant(typed).id == variant


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("kalah:no-capture,empty-capture", ClashingRules),
        ("kalah:seeds=4,seeds=6", ClashingRules),
        ("kalah:seeds=7", NoSuchRule),
        ("kalah:no-empty-capture", NoSuchRule),
        ("kalah:capture", NoSuchRule),
        ("basic:seeds=6", NoSuchRule),
        ("oware:no-capture", NoSuchRule),
        ("kalahari", UnknownVariant),
        ("kalah 3", UnknownVariant),
    ],
)
def test_rules_that_cannot_be_played_are_refused(typed, error):
    with pytest.raises(error) as refusal:
        find_variant(typed)
    assert refusal.type is error


def test_each_variant_has_one_id_and_one_short_id():
    for name, variant in VARIANTS.items():
        assert variant.id == name
        assert from_short_id(short_id(variant)) == from_short_id(name) == variant
    assert not {"kalah:seeds=4", "kalah:either-row,seeds=3", "kalah:", "go:x"} & VARIANTS.keys()


def test_a_shuffled_start_has_equal_rows_and_no_empty_pit():
    variant = VARIANTS["kalah:seeds=3,shuffled"]
    starts = {variant.shuffle(Random(seed)) for seed in range(50)}
    assert len(starts) > 40
    for start in starts:
        assert start.row(Side.SOUTH) == start.row(Side.NORTH) != (3,) * 6
        assert (sum(start.cells), min(start.row(Side.SOUTH)) > 0) == (36, True)


def test_at_the_move_cap_each_side_keeps_its_own_even_if_the_finisher_takes():
    late = replace(MANGALA.parse("2,0,0,0,0,0,20/0,0,0,0,0,6,20 s"), moves_made=399)
    assert late.play("A").all_of(Swept) == [Swept(south=2, north=6)]


def test_basic_is_drawn_at_the_move_cap_with_no_sweep():
    after = replace(BASIC.start, moves_made=399).play("F").position
    assert (after.outcome, after.in_play) == (Outcome(None, Reason.MOVE_CAP), 47)


def test_in_basic_fewer_seeds_lead():
    assert BASIC.start.play("F").position.leader is Side.SOUTH


def test_three_in_an_opponents_pit_win_it_and_it_then_collects_for_its_holder():
    made = TOGYZ.parse("1,0,0,0,0,0,0,0,3,70/3,2,1,0,0,0,0,0,2,80 s").play("I")
    assert made.events[1:] == (Captured(("b",), 3), TuzdykMade("b"))
    fed = made.position.play("a")
    assert fed.all_of(Collected) == [Collected("b", 1)]
    assert str(fed.position) == "1,0,0,0,0,0,0,0,1,74/1,x,2,1,0,0,0,0,2,80 s"


@pytest.mark.parametrize(
    "text",
    [
        "x,x,9,9,9,9,9,9,9,18/9,9,9,9,9,9,9,9,9,0 s",
        "9,9,9,9,9,9,9,9,x,9/9,9,9,9,9,9,9,9,9,0 s",
        "x,9,9,9,9,9,9,9,9,9/x,9,9,9,9,9,9,9,9,9 s",
        "9,9,9,9,9,9,9,9,9,x/9,9,9,9,9,9,9,9,9,0 s",
    ],
)
def test_a_position_with_a_forbidden_tuzdyk_is_refused(text):
    with pytest.raises(ImpossiblePosition) as refusal:
        read_position(TOGYZ, text)
    assert refusal.value.flaw is Flaw.BAD_TUZDYK


@pytest.mark.parametrize(
    "text",
    [
        PLAYOK,
        f'[Event "?"]\r\n[Site "PlayOK"]\r\n[Result "1-0"]\r\n\r\n{PLAYOK} 1-0\r\n',
        "76 76 99 12 78 57 89 25 91x",
    ],
)
def test_a_record_from_playok_is_read_without_naming_its_game(text):
    line = read_record(text, KALAH, is_named=False).line
    assert (line.variant, "".join(line.moves)) == (TOGYZ, "GgIaGeHbI")
    assert line.position.tuzdyks == (10,)


def test_a_wrong_landing_is_refused():
    with pytest.raises(BadRecord) as bad:
        read_record("1. 76(10) 75", TOGYZ)
    assert bad.value.cause == WrongLanding("75", "6")


def test_pits_after_f_are_never_skipped_as_a_comment():
    with pytest.raises(BadRecord):
        read_record("G g ; I", TOGYZ)
    assert read_record("G g ; I like this", TOGYZ).line.moves == ("G", "g")


def test_a_shuffled_game_is_read_back_from_its_record():
    variant = VARIANTS["kalah:no-capture,shuffled"]
    line = Line(variant, variant.shuffle(Random(1)), ("A",))
    assert read_record(write_record(line, {}), KALAH, is_named=False).line == line


def test_a_number_in_brackets_that_is_no_pit_of_this_game_is_skipped():
    assert read_record("C F b (7)", KALAH).line.moves == ("C", "F", "b")
