import json
from pathlib import Path

import pytest

from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.errors import ImpossiblePosition, RecordTooLong, SeveralGames, UnknownVariant
from bot.games.pgn import play_out, split_record, write_record
from bot.games.position import Line
from bot.games.records import BadRecord, WrongLanding, WrongSide
from tests.steps import RECORDED

PLAYSTRATEGY = Path(__file__).parents[4] / "shared" / "records" / "oware-playstrategy.json"
OWARE = VARIANTS["oware"]
KALAH_AFTER_C = "4,4,0,5,5,5,1/4,4,4,4,4,4,0 s"


def read(text, variant=DEFAULT):
    return play_out(split_record(text, variant))


@pytest.mark.parametrize(
    ("text", "game", "moves"),
    [
        ("CFa", "kalah", "C F a"),
        ("1. C F a 2. B", "kalah", "C F a B"),
        ("1. C F (1. D {weak} (1. A)) a $2", "kalah", "C F a"),
        (f"{KALAH_AFTER_C} F a", "kalah", "F a"),
        ("d1e2 b2c1", "oware", "D e"),
        ('[Variant "Oware Abapa"]\n[Result "*"]\n\n1. F f 2. B {a [b]} e+0 *', "oware", "F f B e"),
        (
            "[Variant “Oware”] 1. d1e2 { [%clk 0:05:00] } b2c1 { [%clk 0:04:58] } 0-1",
            "oware",
            "D e",
        ),
        ('`[Variant "kihin"] [South "a \\" ] b"] [Result "*"] *`', "kihin", ""),
        ("start C e", "kihin", "C e"),
        ("5,5,-,5,5,5,0/4,4,4,4,4,4,0 s", "kihin", ""),
        ("1. c4-d5-e6-f5-e4", "intermedium", "c4-d5-e6-f5-e4"),
        ("c4:2,g2:2/a9:2,g9:2 s c4 ne ne", "intermedium", "c4-d5-e6"),
    ],
)
def test_a_record_is_read_as_players_write_it(text, game, moves):
    line = read(text)
    assert (line.variant.id, " ".join(line.moves)) == (game, moves)


def test_an_ogn_start_lists_both_rows_and_then_both_stores():
    line = read('[Variant "Oware Abapa"] [FEN "1-2-3-4-5-6-0-0-1-1-2-2-9-12-N"] 1... f')
    assert (str(line.start), line.moves) == ("1,2,3,4,5,6,9/0,0,1,1,2,2,12 n", ("f",))


def test_oware_moves_after_the_winning_capture_are_dropped():
    assert read("1,0,2,5,1,2,21/3,1,2,0,0,4,6 s D a A", OWARE).moves == ("D",)


@pytest.mark.parametrize(
    ("text", "number", "written", "cause"),
    [
        ("d1e2 b2d1", 2, "b2d1", WrongLanding("b2d1", "c1")),
        ("d1e2 b1f2 c2b1", 2, "b1f2", WrongSide(2, "B", OWARE.after("D").turn)),
    ],
)
def test_a_bad_record_names_the_move_and_keeps_those_before(text, number, written, cause):
    with pytest.raises(BadRecord) as raised:
        read(text)
    bad = raised.value
    assert (bad.number, bad.written, bad.cause, len(bad.history)) == (number, written, cause, 1)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("C" * 20_001, RecordTooLong),
        ('[Variant "Chess"] 1. e4', UnknownVariant),
        ('[Variant "Oware"] 1. F f 1-0 [Variant "Oware"] 1. A a 0-1', SeveralGames),
        ("4,4,4/4,4,4 s", ImpossiblePosition),
        ("4,4,4,4,4,4,0/4,4,4,4,4,4,0", ImpossiblePosition),
    ],
    ids=range(5),
)
def test_what_is_no_record_is_refused(text, error):
    with pytest.raises(error):
        read(text)


def test_every_recorded_game_is_written_so_that_it_reads_back():
    for game in RECORDED:
        whole = Line.of(VARIANTS[game["variant"]], (move for move, _ in game["steps"]))
        start = whole.variant.parse(str(whole.up_to(3).position))
        for line in (whole, Line(whole.variant, start, whole.moves[3:8])):
            back = read(write_record(line, {"South": 'a"] [Variant "kihin', "North": "b\\"}))
            assert (back.variant, str(back.start), back.moves) == (
                line.variant,
                str(line.start),
                line.moves,
            )


def test_oware_is_written_as_ogn():
    written = write_record(Line.of(OWARE, "FfB"), {"Result": "*"})
    assert written == '[Variant "Oware Abapa"]\n[Result "*"]\n\n1. F f 2. B\n'


@pytest.mark.skipif(not PLAYSTRATEGY.exists(), reason="third-party records are not here")
def test_real_games_from_playstrategy():
    games = [g for g in json.loads(PLAYSTRATEGY.read_text()) if g["as_written"][0].isalpha()]
    assert games
    for game in games:
        line = read(game["as_written"])
        assert " ".join(line.moves) == game["moves"]
        assert (line.position.outcome.winner or "draw") == game["winner"]
