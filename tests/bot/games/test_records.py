import pytest

from bot.games.catalogue import VARIANTS
from bot.games.errors import EmptyPit, MalformedMove
from bot.games.intermedium.grid import Fault
from bot.games.records import BadRecord, WrongSide, read_record
from bot.games.sides import Side

PATHS = ["c4-d5-e6-f5-e4", "a7-b6-c5-d6-e5"]


def moves(game, text):
    return [played.move for played in read_record(VARIANTS[game].start, text).history]


def refusal(game, text):
    with pytest.raises(BadRecord) as refused:
        moves(game, text)
    return refused.value


@pytest.mark.parametrize(
    "text",
    [
        "FfBe",
        "ffbe",
        "1. F f 2. B e",
        "1.Ff 2.Be 3.",
        "1) F 1... f 2) B e *",
        "F,f,B,e",
        "F, f; B, e.",
        "F-f-B-e",
        "F → f → B → e",
        "\ufeff１．Ｆ　ｆ、Ｂ　ｅ。",
        "`1. F f 2. B e`",
        "1. F f {a quiet start} 2. B! e+0 25-23",
        "6 6 2 5.",
        "1. 6 6 2. 2 5",
        "6-6-2-5",
        "6625",
        "pit 6, pit 6, *B* e",
    ],
)
def test_a_record_is_read_however_it_is_written(text):
    assert moves("oware", text) == list("FfBe")


@pytest.mark.parametrize(
    ("game", "text", "played"),
    [
        ("kalah", "", ""),
        ("kalah", "A B", "Ab"),
        ("kalah", "C 4", "CD"),
        ("kalah", "3.", "C"),
        ("kalah", "1. CF a", "CFa"),
        ("kihin", "CeA", "CeA"),
    ],
)
def test_the_position_says_who_moves(game, text, played):
    assert moves(game, text) == list(played)


@pytest.mark.parametrize(
    ("game", "text", "wrong"),
    [
        ("oware", "FfbE", WrongSide(3, "b", Side.SOUTH)),
        ("kalah", "1. C f 2. B", WrongSide(2, "f", Side.SOUTH)),
        ("kalah", "C f a C a", WrongSide(2, "f", Side.SOUTH)),
        ("kihin", "C,E,a", WrongSide(2, "E", Side.SOUTH)),
    ],
)
def test_a_move_by_the_wrong_side_is_refused_where_it_occurs(game, text, wrong):
    refused = refusal(game, text)
    assert (refused.number, refused.cause) == (wrong.number, wrong)


def test_a_plain_list_that_can_be_played_is_only_doubted():
    record = read_record(VARIANTS["kalah"].start, "C f")
    assert (record.history[1].move, record.doubt) == ("F", WrongSide(2, "f", Side.SOUTH))
    assert read_record(VARIANTS["kalah"].start, "A B").doubt is None


@pytest.mark.parametrize(
    ("text", "number", "kind"),
    [("1. C C f", 2, EmptyPit), ("C,x", 2, MalformedMove), ("-1", 1, MalformedMove)],
)
def test_the_first_bad_move_is_named(text, number, kind):
    refused = refusal("kalah", text)
    assert (refused.number, type(refused.cause)) == (number, kind)


@pytest.mark.parametrize(
    "text",
    [
        "1. c4-d5-e6-f5-e4 a7-b6-c5-d6-e5 1-0",
        "c4-d5-e6-f5-e4,a7-b6-c5-d6-e5.",
        "c4 ne ne se sw a7 ↘ ↘ ↗ ↘",
        "c4,d5,e6,f5,e4 a7 -> b6 -> c5 -> d6 -> e5",
        "c4-d5 e6-f5 e4 a7:3393",
    ],
)
def test_paths_are_told_apart_by_their_length(text):
    assert moves("intermedium", text) == PATHS


def test_a_short_path_does_not_swallow_the_next_move():
    refused = refusal("intermedium", f"c4-d5 {PATHS[1]}")
    assert (refused.number, refused.cause.fault) == (1, Fault.TOO_SHORT)
