import codecs
import csv
import io
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.features.tournaments.pairing.event import Format, Pairing, Verdict
from bot.features.tournaments.pairing.exports import csv_of, trf_of
from tests.bot.features.tournaments.pairing.events import (
    after_round,
    new_event,
    played_out,
    with_entrant,
)

EVENT = replace(
    new_event(Format.SWISS, 3),
    pairings=(
        Pairing(1, 1, 2, Verdict.DRAWN),
        Pairing(1, 3, None, Verdict.BYE),
        Pairing(2, 3, 1, Verdict.SOUTH_BY_FORFEIT),
    ),
)


def rows(event):
    return list(csv.DictReader(io.StringIO(csv_of(event).decode("utf-8-sig"))))


def player_lines(trf):
    return [line for line in trf.splitlines() if line.startswith(b"001")]


def test_the_csv_holds_the_standings_and_each_round():
    assert rows(after_round(new_event(Format.ROUND_ROBIN, 2)))[1] == {
        "rank": "2",
        "number": "2",
        "name": "Seed 2",
        "rating": "1998",
        "points": "0.0",
        "direct-encounter": "0.0",
        "wins": "0.0",
        "sonneborn-berger": "0.0",
        "round 1 opponent": "1",
        "round 1 result": "lost",
        "round 1 points": "0.0",
    }


def test_rounds_after_someone_was_knocked_out_are_empty_cells():
    assert rows(played_out(new_event(Format.KNOCKOUT, 4)))[-1]["round 2 result"] == ""


def test_a_japanese_name_opens_in_excel():
    event = with_entrant(EVENT, 3, name='山田, "太郎"')
    assert csv_of(event).startswith(codecs.BOM_UTF8)
    assert rows(event)[0]["name"] == '山田, "太郎"'


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1", " =1+1", "＝1+1"])
def test_a_name_like_a_formula_stays_text(name):
    assert rows(with_entrant(EVENT, 3, name=name))[0]["name"] == f"'{name.strip()}"


def test_the_trf_has_each_field_in_fides_columns():
    trf = trf_of(EVENT, "Friday cup")
    assert trf.startswith(b"012 Friday cup\r\n062 3\r\n142 2\r\n152 W\r\n192 FIDE_DUTCH\r\n")
    lines = player_lines(trf)
    assert (lines[0][4:8], lines[0][14:47].rstrip(), lines[0][48:52]) == (
        b"   1",
        b"Seed 1",
        b"1999",
    )
    assert [line[80:] for line in lines] == [
        b" 0.5    2     2 w =     3 b -",
        b" 0.5    3     1 b =  0000 - Z",
        b" 2.0    1  0000 - U     1 w +",
    ]


def test_the_trf_leaves_out_a_round_that_is_still_being_played():
    playing = replace(EVENT, pairings=(*EVENT.pairings, Pairing(3, 2, 3)))
    assert trf_of(playing, "Cup") == trf_of(EVENT, "Cup")


@settings(max_examples=50, deadline=None)
@given(name=st.text(), rating=st.integers())
@example(name="山田太郎😀" * 20, rating=12345)
@example(name="a\r\n001 b\ud800" + "é" * 80, rating=-1)
def test_no_name_title_or_rating_moves_the_trfs_columns(name, rating):
    lines = player_lines(trf_of(with_entrant(EVENT, 1, name=name, rating=rating), name))
    assert [line[52:] for line in lines] == [line[52:] for line in player_lines(trf_of(EVENT, ""))]
    assert lines[0].isascii()


def test_a_name_that_the_trfs_column_cannot_hold_is_kept_in_a_comment():
    trf = trf_of(with_entrant(EVENT, 1, name="山田"), "Cup")
    assert player_lines(trf)[0][14:47].rstrip() == b"Player 1"
    assert trf.decode().endswith("###    1 山田\r\n")
