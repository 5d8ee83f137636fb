"""A record is read rightly or refused."""

import json
from pathlib import Path

import pytest

from bot.games.catalogue import DEFAULT, VARIANTS
from bot.games.errors import (
    EmptyPit,
    ImpossiblePosition,
    MalformedMove,
    RecordTooLong,
    SeveralGames,
    UnknownVariant,
)
from bot.games.intermedium.grid import Fault
from bot.games.records.grammar import Slip
from bot.games.records.notation import BadRecord, WrongLanding, WrongSide
from bot.games.records.reading import read_record
from bot.games.sides import Side

PLAYSTRATEGY = Path(__file__).parents[4] / "shared" / "records" / "oware-playstrategy.json"
PATHS = ["c4-d5-e6-f5-e4", "a7-b6-c5-d6-e5"]
KALAH_AFTER_C = "4,4,0,5,5,5,1/4,4,4,4,4,4,0 s"
OWARE_NEARLY_WON = "1,0,2,5,1,2,21/3,1,2,0,0,4,6 s"


def moves(game, text):
    return list(read_record(text, VARIANTS[game]).line.moves)


def unnamed(text, default=DEFAULT):
    return read_record(text, default, is_named=False).line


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
        "1. F 2. f 3. B 4. e",
        "1 f f 2 b e",
        "1,F,f\r\n2,B,e\r\n",
        "F,f,B,e",
        "F, f; B, e.",
        "F-f-B-e",
        "F → f → B → e",
        "- F\n- f\n- B\n- e",
        '["F", "f", "B", "e"]',
        "\ufeff１．Ｆ　ｆ、Ｂ　ｅ。",
        "```pgn\n1. F f 2. B e\n```",
        "1. F f {a quiet start} 2. B! e+0 25-23",
        "1. F ?! f += 2. B+- e $4 ½-½",
        "1. F f 2. B e 2-3",
        "1. f f 2. b e ; bad",
        "1. f f; better was 1. e\n2. b e",
        "1. F (E) f (1... e (1... d) {or} 2. A) 2. B e",
        "1. F " + "(" * 5000 + ")" * 5000 + " f 2. B e",
        "startpos moves FfBe",
        "position fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe",
        "4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1 1. F f 2. B e",
        '[Event "The “Big” Cup"] [Variant "Oware Abapa"] 1. F f 2. B e',
        "[Event “The “Big” Cup”]\n\n1. F f 2. B e",
        "1. f1c2! a2d1 2. b1-f2?! b2-c1",
        "6 6 2 5.",
        "1. 6 6 2. 2 5 1-0",
        "1: 6 6 2: 2 5",
        "6-6-2-5.",
        "6625",
        "6️⃣ 6番 2 5",
        "pit F; pit f, *B* e",
        "F f B e ; what a bad move",
        "1. F f ; a quiet start\n2. B e ; Better was 2. A; see below",
        "1. F ? f (?) 2. B ?? e",
        "f? f?? b ?! e ?",
        "1,F,f,,\n2,B,e,,\n",
        "| 1 | F | f |\n| 2 | B | e |",
        "* f\n* f\n* b\n* e",
        "||F --> f --> B --> e||",
        "F f B e ...",
        '[Game "Final"] F f B e',
    ],
    ids=lambda text: text[:40],
)
def test_a_record_is_read_however_it_is_written(text):
    assert moves("oware", text) == list("FfBe")


@pytest.mark.parametrize(
    ("game", "text", "played"),
    [
        ("kalah", "", ""),
        ("kalah", "A B", "Ab"),
        ("kalah", "3.", "C"),
        ("kalah", "1: 3 2: 6", "CF"),
        ("kalah", "1. CF a", "CFa"),
        ("kalah", "1. 3 6 1 2. 2", "CFaB"),
        ("kalah", "1. 3 6 2. 1 3. 2", "CFaB"),
        ("kalah", "1. C F 2. a B", "CFaB"),
        ("kalah", "1. C (D) F a", "CFa"),
        ("kalah", '[Variant "kalah"] 1. 3-6 2-1', "CFba"),
        ("kalah", '[Result "2-1"] 1. 3-6 2-1', "CF"),
        ("kihin", "CeA", "CeA"),
        ("oware", f"{OWARE_NEARLY_WON} D a A", "D"),
    ],
)
def test_the_position_says_who_moves(game, text, played):
    assert moves(game, text) == list(played)


@pytest.mark.parametrize(
    ("game", "text", "played", "firsts"),
    [
        ("oware", "2, 5, 2", "BeB", (1, 1)),
        ("oware", "2, 5, 0", "CfA", (0, 0)),
        ("oware", "6 12 2 11", "FfBe", (1, 7)),
        ("oware", "5 11 0 6", "FfAa", (0, 6)),
        ("kalah", "3 6 13", "CFf", (1, 8)),
    ],
)
def test_numbers_are_read_in_the_only_way_that_plays(game, text, played, firsts):
    record = read_record(text, VARIANTS[game])
    assert "".join(record.line.moves) == played
    assert (record.numbering.south[0], record.numbering.north[0]) == firsts


@pytest.mark.parametrize(
    ("text", "game", "played"),
    [
        ("CFa", "kalah", "C F a"),
        (f"{KALAH_AFTER_C} F a", "kalah", "F a"),
        ("d1e2 b2c1", "oware", "D e"),
        ("2S,5/5,2S 21 23 S 50", "oware", ""),
        ('[Variant "Oware Abapa"]\n[Result "*"]\n\n1. F f 2. B {a [b]} e+0 *', "oware", "F f B e"),
        ("[Variant “Oware”] 1. d1e2 { [%clk 0:05:00] } b2c1 {0:04:58} 0-1", "oware", "D e"),
        ('`[Variant "kihin"] [South "a \\" ] b"] [Result "*"] *`', "kihin", ""),
        ('[Game "Oware"] 1. F f', "oware", "F f"),
        ('[Game "Mancala"] [Rules "Abapa"] 1. F f', "oware", "F f"),
        ('[Game "12"] 1. C F', "kalah", "C F"),
        ("start C e", "kihin", "C e"),
        ("-,5,5,5,5,5,0/4,4,4,4,4,4,0 s a", "kihin", "a"),
        ("1. c4-d5-e6-f5-e4", "intermedium", PATHS[0]),
        ("c4 ↗↗↘↙", "intermedium", PATHS[0]),
        ("c4:2,g2:2/a9:2,g9:2 s c4 ne ne", "intermedium", "c4-d5-e6"),
    ],
)
def test_a_tag_or_the_notation_names_the_game(text, game, played):
    for default in ("kalah", "intermedium"):
        line = unnamed(text, VARIANTS[default])
        assert (line.variant.id, " ".join(line.moves)) == (game, played)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ('[FEN "1-2-3-4-5-6-0-0-1-1-2-2-9-12-N"] 1... f', "1,2,3,4,5,6,9/0,0,1,1,2,2,12 n"),
        ("2S,5/5,2S 21 23 S 50", "0,0,0,0,0,2,21/0,0,0,0,0,2,23 s"),
        ('[FEN "1S,2S,4/3,3S,2 20 22 N 9"] 9... b2a1', "0,0,0,3,0,0,20/0,0,0,0,2,1,22 n"),
        ("2S,5/6 25 21 N 50", "0,0,0,0,0,0,25/0,0,0,0,0,2,21 -"),
        ("2S,5/5,2S 23 25 S 50", "0,0,0,0,0,0,23/0,0,0,0,0,0,25 -"),
    ],
)
def test_other_programs_list_the_pits_in_their_own_order(text, position):
    assert str(unnamed(text).start) == position


@pytest.mark.parametrize(
    ("game", "text", "number", "written", "cause"),
    [
        ("oware", "FfbE", 3, "b", WrongSide("b", Side.SOUTH)),
        ("kalah", "C b E a", 2, "b", WrongSide("b", Side.SOUTH, again_after="C")),
        ("kihin", "C,E,a", 2, "E", WrongSide("E", Side.SOUTH)),
        ("oware", "d1e2 b1f2", 2, "b1f2", WrongSide("b1f2", Side.NORTH)),
        ("oware", "d1e2 b2d1", 2, "b2d1", WrongLanding("b2d1", "c1")),
        ("kalah", "1. C C f", 2, "C", EmptyPit("C", tuple("ABDEF"))),
        ("kalah", "C,x", 2, "x", MalformedMove("x", tuple("ABDEF"))),
        ("oware", "FfBexa", 5, "x", MalformedMove("x", tuple("ABCDEF"))),
        ("kalah", "3 6 12", 3, "12", Slip.SEVERAL_NUMBERINGS),
        ("kalah", "0", 1, "0", Slip.NO_SUCH_NUMBER),
        ("kalah", "12", 1, "12", Slip.NO_SUCH_NUMBER),
        ("oware", "1. 15 26", 1, "15", Slip.NO_SUCH_NUMBER),
        ("oware", "1. 1-5 2-6", 2, "1-5", Slip.RUN_TOGETHER),
        ("oware", "1. a-e b-f", 2, "a-e", Slip.RUN_TOGETHER),
        ("oware", "f f b e // bad", 6, "bad", Slip.RUN_TOGETHER),
        ("oware", "f f b e - bad", 5, "e-bad", Slip.RUN_TOGETHER),
        ("kalah", "C 4", 2, "4", Slip.NUMBER_OR_PIT),
        ("kalah", "3+6 2", 2, "+6", Slip.NUMBER_OR_PIT),
        ("oware", "1\t6\t6\n2\t2\t5", 1, "1", Slip.NUMBER_OR_PIT),
        ("oware", "F ; f ; B", 2, "; f ; B", Slip.COMMENT_OR_MOVES),
        ("oware", "1. F f ; good 2. B e", 3, "; good 2. B e", Slip.COMMENT_OR_MOVES),
        ("kalah", "C F ; b a ; D resigns", 3, "; b a ; D resigns", Slip.COMMENT_OR_MOVES),
        ("oware", "F f ; B e ; C d (draw)", 3, "; B e ; C d (draw)", Slip.COMMENT_OR_MOVES),
        ("oware", "F f ; B e,", 3, "; B e,", Slip.COMMENT_OR_MOVES),
        ("oware", "f f ; bec", 3, "; bec", Slip.COMMENT_OR_MOVES),
        ("kalah", "C F ; a resigns", 3, "; a resigns", Slip.COMMENT_OR_MOVES),
        ("oware", "F f; then B e, draw", 3, "; then B e, draw", Slip.COMMENT_OR_MOVES),
        ("oware", "F f\nB e ; C d resigns", 5, "; C d resigns", Slip.COMMENT_OR_MOVES),
        ("oware", "1 A", 2, "1", Slip.NUMBER_OR_PIT),
        ("oware", "1 F f 2", 3, "2", Slip.NUMBER_OR_PIT),
        ("oware", "f f 2 b e", 3, "2", Slip.NUMBER_OR_PIT),
        ("kalah", "112", 1, "112", Slip.NO_SUCH_NUMBER),
        ("kalah", "3612", 1, "3612", Slip.NO_SUCH_NUMBER),
        ("oware", "1. f f 2. ? e", 3, "?", Slip.GAP),
        ("oware", "1. f f 2. ... e", 3, "2. ...", Slip.GAP),
        ("oware", "1. f ? 2. b", 2, "?", Slip.GAP),
        ("oware", "1,f,f\n2,,e", 3, ",,", Slip.GAP),
        ("oware", "6 6 ? 5", 3, "?", Slip.GAP),
        ("oware", "6,6,,5", 3, ",,", Slip.GAP),
        ("oware", "6 6 _ 5", 3, "_", Slip.GAP),
        ("oware", "6 6 -- 5", 3, "--", Slip.GAP),
        ("oware", '["f", "f", "", "e"]', 3, ', "",', Slip.GAP),
        ("oware", "? 6 6", 1, "?", Slip.GAP),
        ("oware", "F f ? ? C d", 3, "?", Slip.GAP),
        ("oware", "F f … C d", 3, "...", Slip.GAP),
        ("kalah", "1. 3 (6) 2", 2, "(6)", Slip.VARIATION_OR_MOVES),
        ("kalah", "D c (a)", 3, "(a)", Slip.VARIATION_OR_MOVES),
        ("oware", "1. F f 3. B e", 3, "3.", Slip.OUT_OF_ORDER),
        ("kalah", "1. 3 2 2. 5 1", 3, "2.", Slip.OUT_OF_STEP),
        ("oware", "1. f f 2. b 3. e a", 4, "3.", Slip.OUT_OF_STEP),
        ("oware", "5. F f", 1, "5.", Slip.OUT_OF_ORDER),
        ("oware", "1... f", 1, "1...", Slip.OUT_OF_ORDER),
        ("kalah", "3. 6. 2.", 1, "3.", Slip.OUT_OF_ORDER),
        ("oware", "F f {oops B", 3, "{oops", Slip.UNCLOSED),
        ("oware", "F f (1. E", 3, "(1. E", Slip.UNCLOSED),
        ("oware", '[Event "x] [Variant "Oware"] F', 1, "[Event", Slip.BAD_TAG),
        ("kalah", f'[FEN "{KALAH_AFTER_C}"] startpos', 1, "startpos", Slip.TWO_STARTS),
        ("kalah", "25-23", 1, "25-23", Slip.NO_MOVES),
        ("kalah", "-1", 1, "-", Slip.STRAY),
        ("oware", "f ~~e~~ f", 2, "~~e~~", Slip.STRAY),
        ("oware", f"{OWARE_NEARLY_WON} D a oops", 2, "oops", Slip.STRAY),
    ],
)
def test_a_refusal_names_the_move_and_the_cause(game, text, number, written, cause):
    refused = refusal(game, text)
    assert (refused.number, refused.written, refused.cause) == (number, written, cause)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("C" * 20_001, RecordTooLong),
        ('[Variant "Chess"] 1. e4', UnknownVariant),
        ('[Variant "Oware"] 1. F f 1-0 [Variant "Oware"] 1. A a 0-1', SeveralGames),
        ("1. A a 2. B b 1-0 1. A a", SeveralGames),
        ("4,4,4/4,4,4 s", ImpossiblePosition),
        ("4,4,4,4,4,4,0/4,4,4,4,4,4,0", ImpossiblePosition),
        ("3 5 1 4 6 5 / 3 5 1 4 6 5", ImpossiblePosition),
        ("3 5 1 4 6 5\n3 5 1 4 6 5", ImpossiblePosition),
        ("3-5-1-4-6-5 | 3-5-1-4-6-5", ImpossiblePosition),
        ("2S,4/5,2S 21 23 S 50", ImpossiblePosition),
    ],
    ids=range(10),
)
def test_what_is_no_record_is_refused(text, error):
    with pytest.raises(error):
        moves("avalanche", text)


def test_a_game_tag_that_names_no_known_game_is_refused():
    with pytest.raises(UnknownVariant):
        unnamed('[Game "Bao"] 1. F f')


@pytest.mark.parametrize(
    "text",
    [
        "4 4 4 4 4 4 0 4 4 4 4 4 4 0",
        "[4,4,0,5,5,5,1,4,4,4,4,4,4,0]",
        "4,4,0,5,5,5,1,4,4,4,4,4,4,0 s F a",
        "3-3-3-3-3-3-3-3-3-3-3-3-0-0",
        "4 4 4 4 4 4 4 4 4 4 4 4",
    ],
)
def test_a_bare_list_of_counts_is_shown_how_a_position_is_written(text):
    with pytest.raises(ImpossiblePosition) as refused:
        unnamed(text)
    assert refused.value.example == "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s"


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


@pytest.mark.skipif(not PLAYSTRATEGY.exists(), reason="third-party records are not here")
def test_real_games_from_playstrategy():
    for game in json.loads(PLAYSTRATEGY.read_text()):
        line = read_record(game["as_written"], VARIANTS["oware"]).line
        assert " ".join(line.moves) == game["moves"]
        assert (line.position.outcome.winner or "draw") == game["winner"]
