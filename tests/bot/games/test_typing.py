"""Moves are read as people type them."""

import pytest

from bot.games.catalogue import DEFAULT, find_variant
from bot.games.errors import MalformedMove
from bot.games.intermedium import rules as intermedium
from bot.games.intermedium.grid import turned
from bot.games.normalise import bare

WRAPPINGS = ["*{}*", "**{}**", "_{}_", "`{}`", "“{}”", "'{}'", "「{}」", "｢{}｣。", "{}.", '"{}!",']
PATH = "c4-d5-e6-f5-e4"


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_word_is_found_inside_quotes_emphasis_and_punctuation(wrapping):
    assert bare(wrapping.format("Ｆorget-me")) == "forget-me"


@pytest.mark.parametrize("word", ["?", "-1", "#45", "<@u1>", "1.5h", "メニュー", "kalah:seeds=3"])
def test_signs_that_belong_to_a_word_stay(word):
    assert bare(word) == word


@pytest.mark.parametrize(
    "typed",
    [
        "c4 ↗ ↗ ↘ ↙",
        "c4↗\ufe0f↗\ufe0f↘\ufe0f↙\ufe0f",
        "c4 :arrow_upper_right::arrow_upper_right: :arrow_lower_right::arrow_lower_left:",
        "ｃ４ーｄ５ーｅ６ｰｆ５ーｅ４",
        "「c4、d5、e6、f5、e4」",
        "`c4` ↗ e6 se ↙.",
        "*c4:9931*",
    ],
)
def test_a_path_is_read_with_arrows_and_any_dash(typed):
    assert intermedium.START.read(typed) == PATH


def test_turning_reverses_diagonal_arrows_and_nothing_else():
    assert (
        turned("C4→d5 ne ↖↗\ufe0f↙↘ :arrow_upper_left:")
        == "C4→d5 ne ↘↙\ufe0f↗↖ :arrow_lower_right:"
    )
    assert intermedium.START.read(turned("c4 ↙↙↖↗")) == PATH


def test_kalah_answers_to_mancala_in_both_languages():
    assert find_variant("マンカラ") is find_variant("Mancala") is DEFAULT


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("typed", ["c", "3", "Pit 3", "pit c", "C 4", "[C 4]", "c (4)", "3番"])
def test_a_pit_is_read_by_its_letter_number_or_label(typed, wrapping):
    assert DEFAULT.start.read(wrapping.format(typed)) == "C"


@pytest.mark.parametrize(
    ("moves", "typed", "move"), [("", "C gap", "C"), ("", "C 空き穴", "C"), ("C", "e 4", "e")]
)
def test_kihins_labels_are_read(moves, typed, move):
    assert find_variant("kihin").after(moves).read(typed) == move


@pytest.mark.parametrize(
    ("game", "moves", "typed"),
    [
        ("kalah", "", "C 5"),
        ("kalah", "", "C gap"),
        ("kalah", "", "3 4"),
        ("kalah", "", "pit 7"),
        ("kihin", "", "C 5"),
        ("kihin", "C", "C gap"),
    ],
)
def test_a_label_that_disagrees_with_the_board_is_no_move(game, moves, typed):
    with pytest.raises(MalformedMove):
        find_variant(game).after(moves).read(typed)
